import type { ReactNode } from 'react';
import { FieldRow, TextAreaField, TextField } from '../../../kit.ts';

export function ContactSection(): ReactNode {
  return (
    <section className="stack">
      <h3>Kundendaten</h3>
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
      <TextAreaField name="comment" rows={2} />
      <TextField
        name="assignedUserId"
        label="Benutzerkonto"
        placeholder="E-Mail-Adresse des Kontos"
        hint="Freiwillig. Die Person sieht die Buchung dann im Portal, und ihre Vergünstigungen gelten."
      />
    </section>
  );
}
