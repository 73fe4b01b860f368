/** The ledger's three kinds of record as CSV, with the keys by which they refer to each other. */

import type { Readable } from 'node:stream';
import type { Knex } from 'knex';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { csvOf, type Column } from '#backend/platform/http/csv.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { chargeKindLabels, paymentKindLabels } from '#common/domain/ledger.ts';
import { toEuros } from '#common/domain/money.ts';
import { paymentMethodLabels } from '#common/domain/payment-methods.ts';
import { findBookingId } from '../ledger/ledger.ts';
import {
  allocationsTable,
  chargesTable,
  paymentsTable,
  type Accounts,
  type AllocationRow,
  type ChargeRow,
  type PaymentRow,
  type SourceRow,
} from '../ledger/tables.ts';

type Charge = ChargeRow &
  Record<'number' | 'cashReference', string | null> & { sourceKey: string; sourceKind: SourceRow['kind'] };

const USES: Record<AllocationRow['usedAs'], string> = {
  settles: 'Ausgleich',
  held: 'Guthaben',
  freed: 'Frei geworden',
  returned: 'Zurückgegangen',
};

const keyColumn = <Name extends string>(header: string, name: Name): Column<Record<Name, number | null>> => ({
  header,
  cell: (row) => String(row[name] ?? ''),
});

const customerColumn: Column<{ customerPk: number }> = {
  header: 'Kundennummer',
  cell: ({ customerPk }) => customerIdOf(customerPk),
};

const accountColumns: Column<Accounts>[] = [
  { header: 'Haushaltsstelle', cell: ({ budgetAccount }) => budgetAccount },
  { header: 'Kostenstelle', cell: ({ costCentre }) => costCentre },
  { header: 'Steuersatz', cell: ({ taxRate }) => formatNumber(taxRate) },
];

const chargeColumns: Column<Charge>[] = [
  keyColumn('Forderung', 'pk'),
  { header: 'Gebucht am', cell: ({ timePosted }) => ({ instant: timePosted }) },
  { header: 'Art', cell: ({ kind }) => chargeKindLabels[kind] },
  keyColumn('Storniert Forderung', 'reversesPk'),
  customerColumn,
  { header: 'Buchungsnummer', cell: ({ sourceKind, sourceKey }) => findBookingId({ kind: sourceKind, sourceKey }) },
  { header: 'Belegnummer', cell: ({ number }) => number ?? '' },
  { header: 'Kassenzeichen', cell: ({ cashReference }) => cashReference ?? '' },
  { header: 'Text', cell: ({ text }) => text },
  ...accountColumns,
  { header: 'Betrag', cell: ({ grossCents }) => ({ euros: toEuros(grossCents) }) },
];

const paymentColumns: Column<PaymentRow>[] = [
  keyColumn('Zahlung', 'pk'),
  { header: 'Gebucht am', cell: ({ timeRecorded }) => ({ instant: timeRecorded }) },
  { header: 'Gezahlt am', cell: ({ timePaid }) => formatDate(timePaid) },
  { header: 'Art', cell: ({ kind }) => paymentKindLabels[kind] },
  keyColumn('Nimmt Zahlung zurück', 'reversesPk'),
  customerColumn,
  { header: 'Name', cell: ({ payerName }) => payerName },
  { header: 'Zahlungsart', cell: ({ method }) => paymentMethodLabels[method] },
  { header: 'Vermerk', cell: ({ reference }) => reference },
  keyColumn('Erfasst von Benutzer', 'recordedByPk'),
  { header: 'Betrag', cell: ({ cents }) => ({ euros: toEuros(cents) }) },
];

const allocationColumns: Column<AllocationRow>[] = [
  keyColumn('Zuordnung', 'pk'),
  keyColumn('Zahlung', 'paymentPk'),
  { header: 'Verwendung', cell: ({ usedAs }) => USES[usedAs] },
  keyColumn('Forderung', 'chargePk'),
  keyColumn('Zurück mit Zahlung', 'returnPk'),
  { header: 'Umgebucht am', cell: ({ timeMoved }) => ({ instant: timeMoved }) },
  ...accountColumns,
  { header: 'Betrag', cell: ({ cents }) => ({ euros: toEuros(cents) }) },
];

const writeRows = <Row>(columns: Column<Row>[], rows: Knex.QueryBuilder, table: string): Readable =>
  csvOf(columns, batchesOf({ rows, orderBy: [`${table}.pk`], present: (batch: Row[]) => batch }));

/** By file name. Each is read only once it is asked for. */
export const listJournalFiles = (db: TenantDb, bounds: [number, number]): Record<string, () => Readable> => ({
  'Forderungen.csv': () =>
    writeRows(
      chargeColumns,
      db
        .from(chargesTable)
        .join('charge_sources', 'charge_sources.pk', 'sourcePk')
        .leftJoin('documents', 'documents.pk', 'documentPk')
        .whereBetween('timePosted', bounds)
        .select('charges.*', 'sourceKey', 'charge_sources.kind AS sourceKind', 'number', 'cashReference'),
      'charges',
    ),
  'Zahlungen.csv': () =>
    writeRows(paymentColumns, db.from(paymentsTable).whereBetween('timeRecorded', bounds), 'payments'),
  'Zuordnungen.csv': () =>
    writeRows(
      allocationColumns,
      db
        .from(allocationsTable)
        .joinRaw('JOIN payments ON payments.pk = COALESCE(sharePk, paymentPk)')
        .whereRaw('COALESCE(timeMoved, timeRecorded) BETWEEN ? AND ?', bounds)
        .select('allocations.*'),
      'allocations',
    ),
});
