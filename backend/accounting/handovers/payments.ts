/** Books the payments that the treasury reports. A preview does the same to a ledger that is never saved. */

import { maxBy, pick, sortBy, sumBy, uniq } from 'es-toolkit';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { TreasuryLine, TreasuryPayments } from '#common/api/accounting/handovers.ts';
import { defined } from '#common/defined.ts';
import { compactCashReference } from '#common/domain/cash-reference.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { cashKinds, paymentKindLabels } from '#common/domain/ledger.ts';
import { formatCents, toEuros, type Cents } from '#common/domain/money.ts';
import { daysBetween, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { Ledger, sumCents, type Source } from '../ledger/ledger.ts';
import { loadSources } from '../ledger/loading.ts';
import { addPayment, countExpected, listMoney, namePayer, pay, refund } from '../ledger/paying.ts';
import { findLastClosedDay, moveIntoOpenPeriod } from '../ledger/periods.ts';
import { listClaims, listSpareCredit, sumClaims, type Claim } from '../ledger/settling.ts';
import type { PaymentRow } from '../ledger/tables.ts';
import { readTimePaid } from '../payments/commands.ts';
import { changeLedger } from '../posting/change.ts';
import { readPaymentFile, type FileLine } from './payment-file.ts';
import { findTargets, type Target } from './references.ts';
import { lockSettings, readSettings } from './settings.ts';
import { treasuryLinesTable } from './tables.ts';

interface Books {
  ledger: Ledger;
  sources: Map<number, Source>;
  targets: Map<string, Target>;
  knownDigests: Set<string>;
  /** The payments that a line of the treasury stands for already. */
  reported: Set<PaymentRow>;
  lastClosedDay: LocalDate | null;
  recordedByPk: number | null;
}

interface Outcome extends Pick<TreasuryLine, 'status' | 'note' | 'name'> {
  line: FileLine;
  payment?: PaymentRow;
}

/** The treasury dates an online payment or a clerk's cash by its own account, which the money reaches some days later. */
const DAYS_IN_TRANSIT = 10;

/** Whoever pays an invoice that has been replaced means the charges that took its place. */
function listMeant(sources: readonly Source[], { invoicePks }: Target): Claim[] {
  const isBilled = (pk: number | null | undefined): boolean => invoicePks.includes(pk ?? 0);
  return listClaims(sources).filter(
    ({ source, charge }) =>
      isBilled(charge.documentPk) ||
      isBilled(charge.dunnedPk) ||
      charge.lineKey !== null ||
      !source.charges.some(({ documentPk }) => isBilled(documentPk)),
  );
}

/** The same money may have been entered here already, by hand, online or from a bank statement. */
function findTwin(
  books: Books,
  sources: readonly Source[],
  cents: Cents,
  date: LocalDate,
  fits: boolean,
): PaymentRow | undefined {
  const funds = sources.flatMap((source) => source.funds).filter((fund) => fund.cents > 0);
  const payments = funds.flatMap(({ payment, returnPk }) => {
    const exit = books.ledger.payments.get(returnPk ?? 0);
    if (cents < 0) return exit ?? [];
    return exit?.reversesPk === payment.pk ? [] : payment;
  });
  return payments.find(
    (payment) =>
      payment.cents === cents &&
      cashKinds.includes(payment.kind) &&
      !books.reported.has(payment) &&
      (!fits || Math.abs(daysBetween(localDateOf(payment.timePaid), date)) <= DAYS_IN_TRANSIT),
  );
}

function bookLine(books: Books, line: FileLine): Outcome {
  const { ledger } = books;
  if (line.fault) return { line, name: '', status: 'faulty', note: line.fault };
  const [cents, date] = [defined(line.cents), defined(line.date)];
  const target = books.targets.get(compactCashReference(line.reference));
  const found = target?.sourcePks.flatMap((pk) => books.sources.get(pk) ?? []) ?? [];
  // A booking that has passed on has a source with each of its customers.
  const first = maxBy(found, ({ openCents, kind }) => 2 * Math.sign(openCents) + Number(kind !== 'former'));
  if (!target || !first) return { line, name: '', status: 'unknown', note: 'Dazu gibt es hier keine Forderung.' };
  const { customerPk } = first;
  const sources = found.filter((source) => source.customerPk === customerPk);
  const named = { line, name: namePayer(ledger, first) };
  if (books.knownDigests.has(line.digest)) return { ...named, status: 'known', note: '' };
  if (target.isPool && cents > 0)
    return { ...named, status: 'recorded', note: 'Beim Verkauf hier erfasst.', payment: first.funds[0]?.payment };
  if (!ledger.getCustomer(customerPk).isListed)
    return { ...named, status: 'faulty', note: 'Dieser Kunde wurde gelöscht.' };

  const claims = listMeant(sources, target);
  const room =
    cents > 0
      ? sumClaims(claims) + sumBy(sources, countExpected)
      : sumCents(sources.flatMap(listSpareCredit)) + sumBy(sources, ({ depositCents }) => depositCents);
  const twin = findTwin(books, sources, cents, date, Math.abs(cents) <= room);
  if (twin) {
    books.reported.add(twin);
    return { ...named, status: 'recorded', note: `Am ${formatDate(twin.timePaid)} hier erfasst.`, payment: twin };
  }
  const paidCents = sumCents(listMoney(sources));
  if (-cents > paidCents) return { ...named, status: 'faulty', note: `Gezahlt wurden nur ${formatCents(paidCents)}.` };

  const day = moveIntoOpenPeriod(date, books.lastClosedDay);
  const payment = addPayment(ledger, cents > 0 ? 'payment' : 'refund', cents, {
    customerPk,
    payerName: named.name,
    method: 'TRANSFER',
    timePaid: readTimePaid(day),
    reference: `Kasse, ${line.reference}${day === date ? '' : `, gezahlt am ${formatDate(date)}`}`,
    recordedByPk: books.recordedByPk,
  });
  books.reported.add(payment);
  if (cents > 0) pay(ledger, payment, sources, claims);
  else refund(ledger, payment, sources);
  const notes = [
    cents > room && `${formatCents(cents - room)} zu viel gezahlt.`,
    cents > 0 && cents < room && `${formatCents(room - cents)} bleiben offen.`,
    -cents > room && `${formatCents(-cents - room)} sind wieder offen.`,
    day !== date && `Wegen des Abschlusses zum ${formatDate(day)}.`,
  ];
  return { ...named, status: 'booked', note: notes.filter(Boolean).join(' '), payment };
}

/** In the order of their days, so that a returned payment follows the payment. */
async function bookLines(
  { db, viewer }: TenantContext,
  ledger: Ledger,
  targets: Map<string, Target>,
  lines: readonly FileLine[],
): Promise<Outcome[]> {
  const known = db.from(treasuryLinesTable).whereIn(
    'digest',
    lines.map(({ digest }) => digest),
  );
  const reportedPks = await db
    .from(treasuryLinesTable)
    .whereIn('paymentPk', [...ledger.payments.keys()])
    .pluck('paymentPk');
  const books: Books = {
    ledger,
    targets,
    sources: new Map(ledger.sources.map((source) => [source.pk, source])),
    knownDigests: new Set(await known.pluck('digest')),
    reported: new Set(reportedPks.map((pk) => defined(ledger.payments.get(pk)))),
    lastClosedDay: await findLastClosedDay(db),
    recordedByPk: viewer?.pk ?? null,
  };
  const ordered = sortBy(lines, [({ date }) => date ?? '', ({ cents }) => -Math.sign(cents ?? 0)]);
  return sortBy(
    ordered.map((line) => bookLine(books, line)),
    [({ line }) => line.row],
  );
}

const presentOutcomes = (outcomes: readonly Outcome[]): TreasuryPayments => ({
  lines: outcomes.map(({ line, ...outcome }) => ({
    ...pick(line, ['row', 'reference', 'date']),
    amountEur: line.cents === null ? null : toEuros(line.cents),
    ...pick(outcome, ['name', 'status', 'note']),
  })),
  fingerprint: digestOf(JSON.stringify(outcomes.map(({ line, status, note }) => [line.digest, status, note]))),
});

async function readLedger(db: TenantDb, sourcePks: readonly number[]): Promise<Ledger> {
  const ledger = new Ledger();
  await loadSources(db, ledger, (rows) => void rows.whereIn('pk', sourcePks));
  const customers = await db
    .from(customersTable)
    .whereIn('pk', uniq(ledger.sources.map(({ customerPk }) => customerPk)));
  for (const customer of customers) ledger.customers.set(customer.pk, customer);
  return ledger;
}

async function recordOutcomes(context: TenantContext, outcomes: readonly Outcome[], fileName: string): Promise<void> {
  await context.db.insert(
    treasuryLinesTable,
    outcomes.flatMap(({ line, payment }) => (payment ? { digest: line.digest, paymentPk: payment.pk } : [])),
  );
  const payments = outcomes.flatMap(({ status, payment }) => (status === 'booked' ? defined(payment) : []));
  if (payments.length === 0) return;
  const note = `${fileName}: ${formatCount(payments.length, 'Zahlung', 'Zahlungen')} über ${formatCents(sumCents(payments))}`;
  await recordHistory(context, [
    { action: 'treasury.paymentsRead', subjectId: '', note },
    ...payments.map(({ customerPk, kind, cents }) => ({
      action: 'customer.posted' as const,
      subjectId: customerIdOf(customerPk),
      note: `${paymentKindLabels[kind]} über ${formatCents(Math.abs(cents))}, von der Kasse gemeldet`,
    })),
  ]);
}

export async function takeTreasuryPayments(
  outer: TenantContext,
  { file, fingerprint }: { file: { name: string; content: Buffer }; fingerprint?: string },
  isPreview: boolean,
): Promise<TreasuryPayments> {
  const lines = await readPaymentFile(file.content, await readSettings(outer.db));
  return inTransaction(outer, async (context) => {
    const { db } = context;
    if (!isPreview) await lockSettings(db);
    const targets = await findTargets(
      db,
      lines.filter(({ fault }) => !fault).map(({ reference }) => reference),
    );
    const sourcePks = uniq([...targets.values()].flatMap((target) => target.sourcePks));
    if (isPreview) return presentOutcomes(await bookLines(context, await readLedger(db, sourcePks), targets, lines));

    const { result: outcomes } = await changeLedger(context, { sourcePks }, async (change) => {
      change.note = 'Von der Kasse gemeldet';
      const booked = await bookLines(context, change.ledger, targets, lines);
      if (fingerprint && fingerprint !== presentOutcomes(booked).fingerprint)
        throw new Problem('entity.stale', {
          detail: 'Seit der Vorschau hat sich etwas geändert. Es wurde nichts gebucht.',
        });
      return booked;
    });
    await recordOutcomes(context, outcomes, file.name);
    return presentOutcomes(outcomes);
  });
}
