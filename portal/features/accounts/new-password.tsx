import type { ReactNode } from 'react';
import type { Static, TSchema } from 'typebox';
import { checkForm, type FormCheck } from '#common/validation/form.ts';
import { TextField } from '#portal/components/fields.tsx';
import type { FormState } from '#portal/components/form.tsx';

interface Passwords {
  password: string;
  repetition: string;
}

export const noPasswords: Passwords = { password: '', repetition: '' };

export function checkWithRepetition<Schema extends TSchema, Values extends Passwords>(
  schema: Schema,
  values: Values,
): FormCheck<Static<Schema>> {
  const checked = checkForm(schema, values);
  if (values.password === values.repetition) return checked;
  return { errors: { ...checked.errors, repetition: 'Passwörter stimmen nicht überein' } };
}

export function NewPasswordFields({
  label,
  form,
}: {
  label: string;
  form: Pick<FormState<Passwords>, 'field'>;
}): ReactNode {
  return (
    <>
      <TextField
        label={label}
        type="password"
        autoComplete="new-password"
        hint="Mindestens 10 Zeichen, mit Groß- und Kleinbuchstaben, einer Zahl und einem Sonderzeichen."
        {...form.field('password')}
      />
      <TextField
        label={`${label} wiederholen`}
        type="password"
        autoComplete="new-password"
        {...form.field('repetition')}
      />
    </>
  );
}
