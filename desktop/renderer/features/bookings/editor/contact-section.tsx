import type { ReactNode } from 'react';
import { FieldRow, TextAreaField, TextField, usePermissions } from '../../../kit.ts';
import { CustomerField } from '../../customers/customer-field.tsx';
import type { EditorSectionProps } from './section-props.ts';

export function ContactSection({ stored }: EditorSectionProps): ReactNode {
  const { may } = usePermissions();
  return (
    <section className="stack">
      <h3>Kundendaten</h3>
      {may('manageBookings', 'read') && <CustomerField isNew={!stored} />}
      <FieldRow>
        <TextField name="name" />
        <TextField name="company" />
      </FieldRow>
      <FieldRow>
        <TextField name="mail" hint="Ohne Adresse wird keine E-Mail verschickt." />
        <TextField name="phone" />
      </FieldRow>
      <FieldRow>
        <TextField name="street" />
        <TextField name="zipCode" />
        <TextField name="location" />
      </FieldRow>
      <FieldRow>
        <TextAreaField name="comment" rows={2} />
        <TextField
          name="assignedUserId"
          label="Benutzerkonto"
          placeholder="E-Mail-Adresse des Kontos"
          hint="Freiwillig. Die Person sieht die Buchung dann im Portal, und ihre Vergünstigungen gelten."
        />
      </FieldRow>
    </section>
  );
}
