import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { IconLine } from '../components/icon.tsx';
import { PageHeading, Section } from '../components/page.tsx';
import { ErrorNotice, Skeleton } from '../components/states.tsx';
import { tenantsQuery } from '../features/offers/queries.ts';
import { ContactLines } from '../features/offers/tenant-contact.tsx';
import { useInstance } from '../instance.ts';

export function ContactPage(): ReactNode {
  const { contactAddress, contactUrl } = useInstance() ?? {};
  const tenants = useQuery(tenantsQuery);
  return (
    <div className="container medium page stack">
      <PageHeading title="Kontakt" />
      <p className="muted">Fragen zu einem Angebot oder einer Buchung beantwortet die Stelle, die es anbietet.</p>
      {tenants.isError && <ErrorNotice error={tenants.error} onRetry={tenants.refetch} />}
      {tenants.isPending && <Skeleton />}
      {tenants.data?.map(({ id, name, location, phone, mail, website }) => (
        <Section key={id} title={name}>
          <ContactLines address={location} phone={phone} mail={mail} website={website} />
        </Section>
      ))}
      {(contactAddress || contactUrl) && (
        <Section title="Betreiber des Portals">
          {contactAddress && <p className="lines">{contactAddress}</p>}
          {contactUrl && (
            <IconLine icon="link">
              <a href={contactUrl} target="_blank" rel="noreferrer">
                {contactUrl.replace(/^https?:\/\//, '')}
              </a>
            </IconLine>
          )}
        </Section>
      )}
    </div>
  );
}
