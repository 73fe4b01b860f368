import type { Static, TSchema } from 'typebox';
import { Errors } from 'typebox/schema';
import type { FieldErrors } from '../errors.ts';
import { problemOfSchemaErrors, type SchemaError } from './messages.ts';
import { tidy } from './tidy.ts';

export type FormCheck<T> = { value: T; errors?: undefined } | { value?: undefined; errors: FieldErrors };

/**
 * Checks a form against its endpoint's schema, with the server's tidying and messages.
 *
 * The server compiles the same schemas with ajv; the clients' content security policy forbids compiling.
 */
export function checkForm<Schema extends TSchema>(schema: Schema, input: unknown): FormCheck<Static<Schema>> {
  const value = tidy(schema, input);
  const [isValid, failures] = Errors(schema, value);
  if (isValid) return { value: value as Static<Schema> };
  return { errors: problemOfSchemaErrors(schema, value, failures as SchemaError[]).document.errors ?? {} };
}
