import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { mayOpen, ownsTenant } from '#common/domain/permissions.ts';
import { Chip, Empty, Page, useSession, useTenant, useTenants } from '#desktop/renderer/kit.ts';
import { useTenantCreation } from './use-tenant-creation.tsx';
import './tenants.css';

export function TenantHomeScreen(): ReactNode {
  const { permissions } = useSession();
  const tenants = useTenants();
  const currentId = useTenant()?.id;
  const { create, dialog } = useTenantCreation();
  const advice = create
    ? 'Ein Mandant ist ein Amt oder eine Einrichtung mit eigenen Angeboten und Buchungen. Legen Sie den ersten an.'
    : 'Bitten Sie den Besitzer eines Mandanten, Sie als Mitglied hinzuzufügen.';

  return (
    <Page isPadded actions={[create]}>
      {tenants.length === 0 && (
        <Empty icon="office" title="Sie arbeiten noch in keinem Mandanten" description={advice} />
      )}
      <div className="cards">
        {tenants.map(({ id, name, location, mail, phone }) => (
          <Link
            key={id}
            to={mayOpen(permissions, id, 'bookings') ? '/admin/buchungen' : '/admin'}
            search={{ tenant: id }}
            className={id === currentId ? 'panel tenant-card is-current' : 'panel tenant-card'}
          >
            <h2>{name}</h2>
            <div className="muted grow">{[location, mail, phone].join('\n')}</div>
            <div className="row">
              {id === currentId && <Chip tone="info">aktueller Mandant</Chip>}
              <Chip>{ownsTenant(permissions, id) ? 'Besitzer' : 'Mitglied'}</Chip>
            </div>
          </Link>
        ))}
      </div>
      {dialog}
    </Page>
  );
}
