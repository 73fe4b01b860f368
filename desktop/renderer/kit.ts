/** Everything that a screen is built from. `docs/desktop.md` shows how the parts fit. */
export { useActions, type Action, type Actions } from './app/actions.ts';
export {
  client,
  queryClient,
  refresh,
  useApi,
  useApiList,
  useApiMutation,
  type ListSource,
  type Source,
} from './app/api.ts';
export { download } from './app/download.ts';
export { useInstance } from './app/instance.tsx';
export { usePathParam, useScreen, useUnsavedGuard, useUrlState } from './app/navigation.ts';
export { usePermissions, useSession, useTenant, useTenantId, useTenants } from './app/session.ts';
export { toast } from './app/toast.tsx';
export { ActionButtons, ActionMenu, ActionMenuButton } from './components/action-controls.tsx';
export { Chip, type Tone } from './components/chip.tsx';
export { useConfirm } from './components/confirm.tsx';
export { Facts } from './components/facts.tsx';
export { Field, type FieldProps } from './components/form/field.tsx';
export * from './components/form/fields.tsx';
export { FormDialog } from './components/form/form-dialog.tsx';
export { FieldRow, Form, FormSummary, SubmitButton } from './components/form/form.tsx';
export { LongForm, type FormSection } from './components/form/long-form.tsx';
export { MultiSelectInput, optionsOf, type Option } from './components/form/multi-select.tsx';
export { DateInput, InstantInput, isDate, TimeInput } from './components/form/typed-inputs.tsx';
export { useSchemaForm, type SchemaForm } from './components/form/use-form.ts';
export { Modal } from './components/modal.tsx';
export { Page, Status } from './components/page.tsx';
export { matchesSearch, SearchBox, useDebounced } from './components/search-box.tsx';
export { Details, DetailsSection, SplitView } from './components/split-view.tsx';
export { Empty, ErrorState, Loaded, Loading } from './components/states.tsx';
export { useStored } from './components/stored.ts';
export { DataTable, type Column, type Sort } from './components/table/data-table.tsx';
export { platform } from './platform/index.ts';
export { History } from './components/history.tsx';
