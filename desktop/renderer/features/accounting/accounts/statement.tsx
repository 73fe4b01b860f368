/** An account's entries with their running balance, on the screen and on paper. */

import type { ReactNode } from 'react';
import type { DayRange } from '#common/api/accounting/documents.ts';
import type { AccountEntry, CustomerAccount } from '#common/api/accounting/ledger.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { BookingLink } from '#desktop/renderer/components/booking-link.tsx';
import { ModalFrame } from '#desktop/renderer/components/modal.tsx';
import { Sheet } from '#desktop/renderer/components/sheet.tsx';
import {
  DataTable,
  Empty,
  Status,
  usePermissions,
  type Actions,
  type Column,
  type Source,
} from '#desktop/renderer/kit.ts';
import { eurosColumn } from '../documents/cells.tsx';
import { DocumentLink, openDocument } from '../documents/document-dialog.tsx';
import { requireRight } from '../ledger/entries.tsx';
import { entryKindLabels, offerReversal } from '../ledger/reversal-dialog.tsx';
import { describeBalance } from './figures.ts';

const formatDebit = ({ amountEur }: AccountEntry): string => (amountEur > 0 ? formatEuros(amountEur) : '');
const formatCredit = ({ amountEur }: AccountEntry): string => (amountEur < 0 ? formatEuros(-amountEur) : '');

const columns: Column<AccountEntry>[] = [
  { id: 'date', title: 'Datum', width: 90, cell: ({ time }) => formatDate(time) },
  { id: 'kind', title: 'Art', width: 140, isHidden: true, cell: ({ kind }) => entryKindLabels[kind] },
  { id: 'text', title: 'Vorgang', width: 280, grows: true, cell: ({ text }) => text },
  { id: 'booking', title: 'Buchung', width: 100, cell: ({ bookingId }) => bookingId && <BookingLink id={bookingId} /> },
  {
    id: 'document',
    title: 'Beleg',
    width: 146,
    cell: ({ documentNumber }) => <DocumentLink number={documentNumber} />,
  },
  { id: 'debit', title: 'Belastung', width: 100, align: 'end', cell: formatDebit },
  { id: 'credit', title: 'Gutschrift', width: 100, align: 'end', cell: formatCredit },
  eurosColumn('balance', 'Saldo', ({ balanceEur }) => balanceEur),
];

/** The newest entry comes first, since that is the one a clerk looks for. */
export function StatementTable({ account: { entries, openingEur } }: { account: CustomerAccount }): ReactNode {
  const mayUpdate = usePermissions().may('manageFinances', 'update');
  function listActions(entry: AccountEntry): Actions {
    const number = entry.documentNumber;
    return [
      number !== null && { label: 'Beleg ansehen', icon: 'document', run: () => openDocument({ number }) },
      ...requireRight(mayUpdate, [offerReversal(entry)]),
    ];
  }
  return (
    <>
      <DataTable
        id="statement"
        noun={['Eintrag', 'Einträge']}
        columns={columns}
        source={entries.toReversed()}
        rowKey={({ type, id }) => `${type} ${id}`}
        onOpen={({ documentNumber: number }) => number && openDocument({ number })}
        actions={listActions}
        empty={<Empty icon="bank-account" description="In diesem Zeitraum wurde auf dem Konto nichts gebucht." />}
      />
      {openingEur !== 0 && <Status>Übertrag: {describeBalance(openingEur)}</Status>}
    </>
  );
}

function describeRange({ from, until }: DayRange): string {
  if (from && until) return `${formatDate(from)} bis ${formatDate(until)}`;
  return from ? `ab ${formatDate(from)}` : until ? `bis ${formatDate(until)}` : 'alle Einträge';
}

function Paper({ account, range }: { account: CustomerAccount; range: DayRange }): ReactNode {
  const { customer, entries, openingEur, depositEur } = account;
  const closingEur = entries.at(-1)?.balanceEur ?? openingEur;
  return (
    <>
      <p className="statement-address">
        <strong>{customer.name}</strong>
        {`\n${customer.address}`}
      </p>
      <table className="paper-list statement">
        <thead>
          <tr>
            {['Datum', 'Vorgang', 'Beleg', 'Belastung', 'Gutschrift', 'Saldo'].map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(range.from !== undefined || openingEur !== 0) && (
            <tr>
              <td>{range.from && formatDate(range.from)}</td>
              <td colSpan={4}>Übertrag</td>
              <td>{formatEuros(openingEur)}</td>
            </tr>
          )}
          {entries.map((entry) => (
            <tr key={`${entry.type} ${entry.id}`}>
              <td>{formatDate(entry.time)}</td>
              <td>
                {entry.text}
                {entry.bookingId && <div className="muted statement-booking">Buchung {entry.bookingId}</div>}
              </td>
              <td>{entry.documentNumber}</td>
              <td>{formatDebit(entry)}</td>
              <td>{formatCredit(entry)}</td>
              <td>{formatEuros(entry.balanceEur)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="statement-end">
        <strong>
          Saldo{range.until && ` am ${formatDate(range.until)}`}: {describeBalance(closingEur)}
        </strong>
        {depositEur > 0 && <div>Als Kaution verwahren wir heute {formatEuros(depositEur)}.</div>}
        <div className="muted">
          Der Auszug ist keine Rechnung. Er nennt auch Forderungen, die noch nicht fällig sind.
        </div>
      </div>
    </>
  );
}

interface PrintProps {
  customerId: string;
  source: Source<CustomerAccount>;
  range: DayRange;
  onClose: () => void;
}

export function StatementPrint({ customerId, source, range, onClose }: PrintProps): ReactNode {
  return (
    <ModalFrame title="Kontoauszug drucken" size="large" className="print-dialog" onClose={onClose}>
      <Sheet
        source={source}
        title="Kontoauszug"
        subtitle={`Kundennummer ${customerId}, ${describeRange(range)}`}
        fileName={`Kontoauszug ${customerId}`}
      >
        {(account) => <Paper {...{ account, range }} />}
      </Sheet>
    </ModalFrame>
  );
}
