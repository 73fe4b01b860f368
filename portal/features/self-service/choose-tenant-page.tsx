import { useQuery } from '@tanstack/react-query';
import { Link, Navigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { FailedPage } from '#portal/components/error-pages.tsx';
import { FormPage } from '#portal/components/page.tsx';
import { PageSkeleton } from '#portal/components/states.tsx';
import { tenantsQuery } from '../offers/queries.ts';

/** For a visitor who has a booking number but not the link from the mail. */
export function ChooseTenantPage(): ReactNode {
  const { data: tenants, error, refetch } = useQuery(tenantsQuery);
  if (!tenants) return error ? <FailedPage error={error} onRetry={refetch} /> : <PageSkeleton />;
  const [only, other] = tenants;
  if (only && !other) return <Navigate to="/booking/status/$tenantId" params={{ tenantId: only.id }} replace />;

  return (
    <FormPage
      title="Buchung ansehen oder stornieren"
      intro={only ? 'Bei wem haben Sie gebucht?' : 'Es sind keine Einträge vorhanden.'}
    >
      {tenants.map(({ id, name }) => (
        <Link key={id} to="/booking/status/$tenantId" params={{ tenantId: id }} className="button large">
          {name}
        </Link>
      ))}
    </FormPage>
  );
}
