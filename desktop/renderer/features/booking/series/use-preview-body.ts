import type { Static, TObject } from 'typebox';
import { checkForm } from '#common/validation/form.ts';
import { useDebounced } from '#desktop/renderer/kit.ts';

/** The body of a simulation once typing pauses, or null while it is incomplete. It accepts conflicts, to list them. */
export function usePreviewBody<Schema extends TObject>(schema: Schema, values: object): Static<Schema> | null {
  const { value } = checkForm(schema, { ...values, isAvailableOnly: true });
  return JSON.parse(useDebounced(JSON.stringify(value ?? null))) as Static<Schema> | null;
}
