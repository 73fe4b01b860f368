import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import type { Static, TSchema } from 'typebox';
import { problemOfSchemaErrors } from '#common/validation/messages.ts';
import { tidy } from '#common/validation/tidy.ts';

const ajv = new Ajv({
  allErrors: true,
  allowUnionTypes: true,
  strictTypes: false,
  keywords: ['x-input', 'x-labels', 'x-messages', 'x-words'],
});
addFormats(ajv, ['date']);

/** Tidies input and checks it, or throws the problem that names each bad field. Ajv compiles a schema on first use. */
export function validated<Schema extends TSchema>(schema: Schema, input: unknown): Static<Schema> {
  const value = tidy(schema, input);
  const check = ajv.compile(schema);
  if (!check(value)) throw problemOfSchemaErrors(schema, value, check.errors ?? []);
  return value as Static<Schema>;
}
