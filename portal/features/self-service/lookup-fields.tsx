import type { ReactNode } from 'react';
import * as Type from 'typebox';
import { LastName } from '#common/api/booking/self-service.ts';
import { requiredText } from '#common/api/schema.ts';
import { TextField } from '#portal/components/fields.tsx';
import type { FormState } from '#portal/components/form.tsx';

export const Lookup = Type.Object({ id: requiredText('Buchungsnummer', 64), lastName: LastName });

export function LookupFields({
  form,
}: {
  form: Pick<FormState<{ id: string; lastName: string }>, 'field'>;
}): ReactNode {
  return (
    <>
      <TextField
        label="Buchungsnummer"
        hint="Sie steht in Ihrer E-Mail, etwa 7K3M-Q9TD."
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
        {...form.field('id')}
      />
      <TextField label="Nachname" autoComplete="family-name" {...form.field('lastName')} />
    </>
  );
}
