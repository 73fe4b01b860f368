import { omit, pick } from 'es-toolkit';
import { useRef, type ReactNode } from 'react';
import { ProfileInput, type User } from '#common/api/people/users.ts';
import { checkForm } from '#common/validation/form.ts';
import { api, queryClient } from '#portal/api.ts';
import { TextField } from '#portal/components/fields.tsx';
import { Form, useForm } from '#portal/components/form.tsx';
import { showToast } from '#portal/components/toasts.tsx';
import { sessionQuery } from '../../session.ts';

const FIELDS = ['firstName', 'lastName', 'company', 'phone', 'address', 'zipCode', 'city'] as const;

export function ProfileForm({ user }: { user: User }): ReactNode {
  const initial = pick(user, FIELDS);
  /** Only what differs from this is sent, so that what the office has corrected meanwhile stays. */
  const unchanged = useRef<ProfileInput>(initial);
  const form = useForm({
    initial,
    check: (values) => checkForm(ProfileInput, values),
    async send(values) {
      const changed = FIELDS.filter((name) => values[name] !== unchanged.current[name]);
      // A try without an answer may have stored them.
      unchanged.current = omit(unchanged.current, changed);
      const saved = await api('PUT /api/user', { body: pick(values, changed) });
      unchanged.current = values;
      queryClient.setQueryData(sessionQuery.queryKey, (session) => session && { ...session, user: saved });
      showToast('Ihre Angaben sind gespeichert');
    },
  });
  return (
    <Form form={form} action="Angaben speichern">
      <h2>Ihre Angaben</h2>
      <p className="muted small">Damit ist jede neue Buchung schon ausgefüllt.</p>
      <div className="columns">
        <TextField label="Vorname" autoComplete="given-name" {...form.field('firstName')} />
        <TextField label="Nachname" autoComplete="family-name" {...form.field('lastName')} />
      </div>
      <TextField label="Firma oder Verein" isOptional autoComplete="organization" {...form.field('company')} />
      <TextField label="Telefon" isOptional type="tel" autoComplete="tel" {...form.field('phone')} />
      <TextField label="Straße und Hausnummer" isOptional autoComplete="street-address" {...form.field('address')} />
      <div className="columns">
        <TextField
          label="Postleitzahl"
          isOptional
          inputMode="numeric"
          autoComplete="postal-code"
          {...form.field('zipCode')}
        />
        <TextField label="Ort" isOptional autoComplete="address-level2" {...form.field('city')} />
      </div>
    </Form>
  );
}
