import { useState, type ReactNode } from 'react';
import { ClubRequestInput, type MyClubs } from '#common/api/office/clubs.ts';
import type { User } from '#common/api/people/users.ts';
import { checkForm } from '#common/validation/form.ts';
import { api } from '#portal/api.ts';
import { SelectField, TextArea, TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { reloadClubs } from './queries.ts';

interface Props {
  user: User;
  company: string;
  tenants: MyClubs['tenants'];
  onSent: () => void;
}

export function RequestForm({ user, company, tenants, onSent }: Props): ReactNode {
  const [tenantId, setTenantId] = useState(tenants[0]?.id ?? '');
  const form = useForm({
    initial: { company, street: '', zipCode: '', location: '', phone: user.phone, message: '' },
    check: (values) => checkForm(ClubRequestInput, values),
    async send(body) {
      await api('POST /api/{tenantId}/club-requests', { params: { tenantId }, body });
      await reloadClubs();
      showToast('Ihr Antrag ist eingegangen');
      onSent();
    },
  });
  return (
    <Form form={form} action="Antrag senden">
      <h2>Vereinskonto beantragen</h2>
      <p className="muted small">
        Sobald das Amt bestätigt hat, verwalten Sie das Konto und laden weitere Personen ein.
      </p>
      <SelectField label="Zuständiges Amt" value={tenantId} onChange={setTenantId}>
        {tenants.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      <TextField label="Name des Vereins" autoComplete="organization" {...form.field('company')} />
      <TextField label="Straße und Hausnummer" hint="Die Anschrift für Rechnungen." {...form.field('street')} />
      <div className="columns">
        <TextField label="Postleitzahl" inputMode="numeric" {...form.field('zipCode')} />
        <TextField label="Ort" {...form.field('location')} />
      </div>
      <TextField label="Telefon" isOptional type="tel" autoComplete="tel" {...form.field('phone')} />
      <TextArea
        label="Nachricht"
        isOptional
        hint="Etwa Ihr Amt im Verein, die Registernummer oder die Kundennummer von einer Rechnung."
        {...form.field('message')}
      />
    </Form>
  );
}
