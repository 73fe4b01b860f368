import { Link, useLocation } from '@tanstack/react-router';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { Contact } from '#common/api/booking/bookings.ts';
import type { User } from '#common/api/people/users.ts';
import { POSTAL_ADDRESS_NEEDED } from '#common/domain/invoice-address.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { TextArea, TextField } from '#portal/components/fields.tsx';
import type { FormState } from '#portal/components/form.tsx';
import { Section } from '#portal/components/page.tsx';
import { useSession } from '../../session.ts';
import { keptContact } from '../orders/kept.ts';

const contactOf = (user: User | undefined): Contact => ({
  name: user ? fullNameOf(user) : '',
  mail: user?.id ?? '',
  company: user?.company ?? '',
  phone: user?.phone ?? '',
  street: user?.address ?? '',
  zipCode: user?.zipCode ?? '',
  location: user?.city ?? '',
  comment: '',
});

/** The profile of the signed-in visitor, with whatever they typed over it. */
export function useContact(): [Contact, (contact: Contact) => void] {
  const profile = contactOf(useSession()?.user);
  const [typed, setTyped] = useState(() => keptContact.read() ?? {});
  function change(contact: Contact): void {
    const differing = Object.fromEntries(
      Object.entries(contact).filter(([name, value]) => value !== profile[name as keyof Contact]),
    );
    keptContact.write(differing);
    setTyped(differing);
  }
  return [{ ...profile, ...typed }, change];
}

export const contactLabelOf = (name: string): string | undefined =>
  (Contact.properties as Record<string, { title?: string } | undefined>)[name]?.title;

export function ContactSection({
  form,
  required,
  asksCompany,
  needsInvoiceAddress,
  hasMail,
}: {
  form: FormState<Contact>;
  required: (keyof Contact)[];
  /** False where the visitor has chosen whom they book for. */
  asksCompany: boolean;
  needsInvoiceAddress: boolean;
  hasMail: boolean;
}): ReactNode {
  const session = useSession();
  const { href } = useLocation();
  const field = (
    name: keyof Contact,
  ): Pick<ComponentProps<typeof TextField>, 'label' | 'isOptional'> & ReturnType<typeof form.field> => ({
    ...form.field(name),
    label: contactLabelOf(name) ?? name,
    isOptional: !required.includes(name),
  });

  return (
    <Section title="Ihre Angaben">
      {session === null && (
        <p className="muted small">
          Sie haben ein Konto?{' '}
          <Link to="/login" search={{ redirectUrl: href }}>
            Anmelden und Angaben übernehmen
          </Link>
        </p>
      )}
      <div className="columns">
        <TextField {...field('name')} autoComplete="name" hint="Vor- und Nachname" />
        <TextField
          {...field('mail')}
          autoComplete="email"
          type="email"
          hint={hasMail ? 'Hierhin senden wir die Bestätigung.' : undefined}
        />
      </div>
      <div className="columns">
        {asksCompany && <TextField {...field('company')} autoComplete="organization" />}
        <TextField {...field('phone')} autoComplete="tel" type="tel" />
      </div>
      <TextField
        {...field('street')}
        autoComplete="street-address"
        hint={needsInvoiceAddress ? POSTAL_ADDRESS_NEEDED : undefined}
      />
      <div className="columns">
        <TextField {...field('zipCode')} autoComplete="postal-code" inputMode="numeric" />
        <TextField {...field('location')} autoComplete="address-level2" />
      </div>
      <TextArea {...field('comment')} />
    </Section>
  );
}
