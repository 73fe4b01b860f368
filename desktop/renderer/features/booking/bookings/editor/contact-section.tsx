import type { ReactNode } from 'react';
import { FieldRow, TextAreaField, TextField, usePermissions } from '#desktop/renderer/kit.ts';
import type { EditorSectionProps } from '../slots.ts';
import { AddressFields } from './address-fields.tsx';
import { CustomerField, PaymentsChoice } from './customer-field.tsx';

export function ContactSection(props: EditorSectionProps): ReactNode {
  const { stored } = props;
  const { may } = usePermissions();
  return (
    <section className="stack">
      <h3>Kundendaten</h3>
      {may('manageBookings', 'read') && <CustomerField isNew={!stored} />}
      <PaymentsChoice stored={stored} />
      <FieldRow>
        <TextField name="name" />
        <TextField name="company" />
      </FieldRow>
      <FieldRow>
        <TextField
          name="mail"
          hint={
            stored ? 'Eine neue Adresse erhält Bestätigung und Belege.' : 'Ohne Adresse wird keine E-Mail verschickt.'
          }
        />
        <TextField name="phone" />
      </FieldRow>
      <AddressFields {...props} />
      <TextField
        name="assignedUserId"
        label="Benutzerkonto"
        placeholder="E-Mail-Adresse des Kontos"
        hint="Freiwillig. Die Person sieht die Buchung dann im Portal, und ihre Vergünstigungen gelten."
      />
      <FieldRow>
        <TextAreaField name="internalNote" rows={2} hint="Liest nur die Verwaltung, nie die buchende Person." />
        <TextAreaField
          name="comment"
          label="Kommentar der buchenden Person"
          rows={2}
          hint="Liest auch die buchende Person: in ihren E-Mails und im Portal."
        />
      </FieldRow>
    </section>
  );
}
