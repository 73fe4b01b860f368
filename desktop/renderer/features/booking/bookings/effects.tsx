/** What follows from a drag, in the words of the question that comes before it. */

import type { ReactNode } from 'react';
import type { Effects } from '#common/api/booking/booking-desk.ts';
import { documentKindLabels, type DocumentKind } from '#common/domain/documents.ts';
import { formatEuros, formatNumber } from '#common/domain/format.ts';
import './bookings.css';

const MOST_ADDRESSES = 3;

const documentPlurals: Record<DocumentKind, string> = {
  invoice: 'Rechnungen',
  receipt: 'Zahlungsbelege',
  cancellation: 'Stornorechnungen',
};

/** A gesture is easily made by mistake. It asks before money, a document, or a booking's end or return. */
export const needsConsent = ({ paidEur, documents, revived, vouchedFor, declined, cancelled }: Effects): boolean =>
  paidEur !== 0 || documents.length + revived + vouchedFor + declined + cancelled > 0;

function describeDocuments({ kind, count, grossEur }: Effects['documents'][number]): string {
  if (count > 1)
    return `${formatNumber(count)} ${documentPlurals[kind]} über zusammen ${formatEuros(grossEur)} werden ausgestellt.`;
  return `${kind === 'receipt' ? 'Ein' : 'Eine'} ${documentKindLabels[kind]} über ${formatEuros(grossEur)} wird ausgestellt.`;
}

export function describeEffects(effects: Effects): string[] {
  const { versions, paidEur, documents, mailsTo } = effects;
  const tell = (count: number, what: string): string | false => {
    if (versions.length === 1) return count > 0 && `Die Buchung wird ${what}.`;
    return count > 0 && `${formatNumber(count)} ${count === 1 ? 'Termin wird' : 'Termine werden'} ${what}.`;
  };
  const addresses = mailsTo.length > MOST_ADDRESSES ? `${mailsTo.length} Adressen` : mailsTo.join(', ');
  return [
    tell(effects.released, 'freigegeben'),
    tell(effects.revived, 'trotz der Absage wieder aufgenommen'),
    effects.vouchedFor > 0 &&
      'Die E-Mail-Adresse ist unbestätigt. Mit der Freigabe geht die Buchung auf die Rechnung des Kunden, dem die Adresse gehört.',
    tell(effects.declined, 'abgelehnt'),
    tell(effects.cancelled, 'storniert'),
    paidEur !== 0 && `Eine Zahlung über ${formatEuros(paidEur)} wird erfasst.`,
    ...documents.map(describeDocuments),
    addresses ? `Eine E-Mail geht an ${addresses}.` : 'Es wird keine E-Mail verschickt.',
  ].filter((line) => line !== false);
}

export function EffectList({ effects }: { effects: Effects }): ReactNode {
  return (
    <ul className="effects">
      {describeEffects(effects).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
