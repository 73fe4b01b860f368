import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import type { Booking } from '#common/api/booking/bookings.ts';
import { documentNameOf, isDocument } from '#common/domain/documents.ts';
import { formatCount, formatDate, formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { CorrectionChip, describeReference } from '#desktop/renderer/features/accounting/documents/cells.tsx';
import { openDocument } from '#desktop/renderer/features/accounting/documents/document-dialog.tsx';
import { ActionButtons, DetailsSection, Loaded, useApi, useApiMutation, useConfirm } from '#desktop/renderer/kit.ts';

export function DocumentsSection({ booking }: { booking: Booking }): ReactNode {
  const { tenantId, id, state, priceEur, depositEur, paidEur, isPayed, version, can } = booking;
  const params = { tenantId, id };
  const hasDocuments = booking.attachments.some(isDocument);
  const source = useApi('GET /api/{tenantId}/bookings/{id}/documents', { params }, { enabled: hasDocuments });
  const query = { version };
  const hold = useApi('GET /api/{tenantId}/bookings/{id}/invoice-hold', { params }).data;
  const show = (issued: IssuedDocument): void => openDocument({ ...issued, booking: { id, maySend: can.manageMoney } });
  const confirm = useConfirm();
  const feedback = {
    success: (issued: IssuedDocument) => `${documentNameOf(issued)} wurde erstellt.`,
    failure: 'Der Beleg konnte nicht erstellt werden.',
  };
  const invoicing = useApiMutation('POST /api/{tenantId}/bookings/{id}/invoice', feedback);
  const receipting = useApiMutation('POST /api/{tenantId}/bookings/{id}/receipt', feedback);

  const documents = hasDocuments ? source.data : [];
  const lacks = (wanted: IssuedDocument['kind']): boolean =>
    can.manageMoney &&
    documents?.every(({ kind, cancelledBookingIds }) => kind !== wanted || cancelledBookingIds.includes(id)) === true;

  async function invoice(): Promise<void> {
    const deposit = depositEur > 0 ? `, davon ${formatEuros(depositEur)} Kaution,` : '';
    const total = formatCents(toCents(priceEur) + toCents(depositEur));
    const message = `Eine Rechnung über ${total}${deposit} ausstellen? Danach lässt sie sich nur noch stornieren.`;
    if (await confirm({ title: 'Rechnung erstellen', message, confirm: 'Ausstellen' }))
      invoicing.mutate({ params, query });
  }

  const entryOf = (issued: IssuedDocument): ReactNode => (
    <li key={issued.title}>
      <div className="grow">
        <button type="button" className="booking-link" onClick={() => show(issued)}>
          {documentNameOf(issued)}
        </button>
        <div className="muted">
          {formatDate(issued.timeIssued)}
          {issued.refersTo && ` · ${describeReference(issued)}`}
          {issued.bookingIds.length > 1 && ` · ${formatCount(issued.bookingIds.length, 'Buchung', 'Buchungen')}`}{' '}
          <CorrectionChip {...issued} />
        </div>
      </div>
      <span className="amount">{formatEuros(issued.totalEur)}</span>
    </li>
  );

  return (
    <DetailsSection title="Buchungsbelege">
      {hasDocuments ? (
        <Loaded source={source}>{(all) => <ul className="money-entries">{all.map(entryOf)}</ul>}</Loaded>
      ) : (
        <span className="muted">Keine Buchungsbelege vorhanden</span>
      )}
      {hold?.isHeld && (
        <Callout compact intent="warning" className="held-invoice no-print">
          <strong>Die Rechnung ist zurückgehalten.</strong> {hold.obstacle ?? 'Sie lässt sich jetzt erstellen.'}
        </Callout>
      )}
      <div className="row money-actions no-print">
        <ActionButtons
          actions={[
            lacks('invoice') &&
              state === 'confirmed' &&
              priceEur > 0 && {
                label: 'Rechnung erstellen',
                icon: 'document',
                disabled: hold?.obstacle ?? invoicing.isPending,
                run: invoice,
              },
            lacks('receipt') &&
              (paidEur > 0 || (isPayed && state === 'confirmed')) && {
                label: 'Beleg erstellen',
                icon: 'saved',
                disabled: receipting.isPending,
                run: () => receipting.mutate({ params, query }),
              },
          ]}
        />
      </div>
    </DetailsSection>
  );
}
