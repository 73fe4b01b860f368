import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { formatCount, formatEuros } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { Chip, type Column } from '#desktop/renderer/kit.ts';

export const eurosColumn = <Row,>(id: string, title: string, eurosOf: (row: Row) => number): Column<Row> => ({
  id,
  title,
  width: 100,
  align: 'end',
  cell: (row) => formatEuros(eurosOf(row)),
});

/** The first booking as a link, and how many follow. */
export const bookingsColumn = <Row,>(idsOf: (row: Row) => string[]): Column<Row> => ({
  id: 'bookings',
  title: 'Buchungen',
  width: 170,
  cell(row) {
    const [first, ...others] = idsOf(row);
    return (
      <>
        {first && <BookingLink id={first} />}
        {others.length > 0 && <span className="muted"> + {formatCount(others.length, 'weitere', 'weitere')}</span>}
      </>
    );
  },
});

export const accountPath = (customerId: string): string => `/admin/kunden/${customerId}`;

/** Leads to the customer's account. */
export const accountColumn = <Row extends { customerId: string | null }>(): Column<Row> => ({
  id: 'account',
  title: 'Konto',
  width: 78,
  cell: ({ customerId }) =>
    customerId && (
      <Link className="code" to={accountPath(customerId)}>
        {customerId}
      </Link>
    ),
});

export function CorrectionChip({ cancelled }: IssuedDocument): ReactNode {
  return cancelled && <Chip tone="warning">{cancelled === 'partly' ? 'teilweise storniert' : 'storniert'}</Chip>;
}

/** Says which document this one corrects, replaces, or pays back. */
export function describeReference({ kind, isRefund, refersTo }: IssuedDocument): string {
  if (!refersTo) return '';
  if (isRefund) return `zu ${refersTo}`;
  return `${kind === 'cancellation' ? 'korrigiert' : 'ersetzt'} ${refersTo}`;
}
