/** Everything that a screen is built from. `docs/desktop.md` shows how the parts fit. */
export { NO_RIGHT, useActions, type Action, type Actions } from './app/actions.ts';
export {
  client,
  refresh,
  renewPreview,
  useApi,
  useApiList,
  useApiMutation,
  useIsUnanswered,
  type ListSource,
  type Source,
} from './app/api.ts';
export { openDialog, openSlotDialog } from './app/dialogs.tsx';
export { download } from './app/download.ts';
export { useInstance } from './app/instance.tsx';
export { usePathParam, useScreen, useUnsavedGuard, useUrlState } from './app/navigation.ts';
export { printScreen } from './app/print.ts';
export { useCapability, usePermissions, useSession, useTenant, useTenantId, useTenants } from './app/session.ts';
export { Parts, useSlot, type Placed } from './app/slots.tsx';
export { toast } from './app/toast.tsx';
export { ActionButtons, ActionDropdown, ActionMenu, ActionMenuButton } from './components/action-controls.tsx';
export { Chip, type Tone } from './components/chip.tsx';
export { deletionQuestion, useConfirm } from './components/confirm.tsx';
export { Facts } from './components/facts.tsx';
export { DayFilterInput } from './components/form/day-filter.tsx';
export { Field, type FieldProps } from './components/form/field.tsx';
export * from './components/form/fields.tsx';
export { FormDialog } from './components/form/form-dialog.tsx';
export { FieldRow, Form, FormSummary, SubmitButton } from './components/form/form.tsx';
export { LongForm, type FormSection } from './components/form/long-form.tsx';
export { MultiSelectInput, optionsOf, type Option } from './components/form/multi-select.tsx';
export { DateInput, isDate } from './components/form/typed-inputs.tsx';
export { useSchemaForm, type SchemaForm } from './components/form/use-form.ts';
export { newestOf, useCatchUp, useNewest, useSeen } from './components/form/use-newest.ts';
export { Modal } from './components/modal.tsx';
export { Page, Status } from './components/page.tsx';
export { SearchBox, useDebounced } from './components/search-box.tsx';
export { Details, DetailsSection, SplitView } from './components/split-view.tsx';
export { Empty, ErrorState, Loaded, Loading } from './components/states.tsx';
export { Working } from './components/working.tsx';
export { useStored } from './components/stored.ts';
export { DataTable, type Column } from './components/table/data-table.tsx';
export { useToday } from './components/use-today.ts';
export { platform } from './platform/index.ts';
export { History } from './components/history.tsx';
