import { Callout } from '@blueprintjs/core';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Holdings } from '#common/api/office/privacy.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { Facts } from '#desktop/renderer/kit.ts';

const MOST_LINKS = 8;

function Unsettled({ tenantId, ids }: { tenantId: string; ids: string[] }): ReactNode {
  return (
    <Callout compact intent="warning">
      {formatCount(ids.length, 'Buchung steht noch bevor oder ist', 'Buchungen stehen noch bevor oder sind')} nicht
      ausgeglichen. Löschen lässt sich das erst nach dem Termin oder der Stornierung und nach der Zahlung.
      <div className="privacy-bookings">
        {ids.slice(0, MOST_LINKS).map((id) => (
          <Link key={id} className="code" to="/admin/buchungen" search={{ tenant: tenantId, search: id, id }}>
            {id}
          </Link>
        ))}
        {ids.length > MOST_LINKS && `und ${formatNumber(ids.length - MOST_LINKS)} weitere`}
      </div>
    </Callout>
  );
}

export function HoldingsView({ holdings: { hasAccount, tenants } }: { holdings: Holdings }): ReactNode {
  return (
    <>
      {hasAccount && (
        <section className="panel stack">
          <h2>Benutzerkonto</h2>
          <div>Profil, Gruppen und Mitgliedschaften</div>
        </section>
      )}
      {tenants.map(
        ({
          tenantId,
          name,
          customers,
          bookings,
          unsettledBookingIds,
          documents,
          getsCaretakerSheet,
          waitingEntries,
        }) => (
          <section key={tenantId} className="panel stack">
            <h2>{name}</h2>
            <Facts
              facts={[
                ['Kunde', customers.map((customer) => `${customer.name} (${customer.id})`).join(', ')],
                ['Buchungen', formatNumber(bookings)],
                ['Rechnungen und Belege', documents > 0 && `${formatNumber(documents)}, aufbewahrungspflichtig`],
                ['Warteliste', waitingEntries > 0 && formatCount(waitingEntries, 'Eintrag', 'Einträge')],
                ['Hausmeisterplan', getsCaretakerSheet && 'geht täglich an diese Adresse'],
              ]}
            />
            {unsettledBookingIds.length > 0 && <Unsettled tenantId={tenantId} ids={unsettledBookingIds} />}
          </section>
        ),
      )}
    </>
  );
}
