import { randomBytes } from 'node:crypto';
import { pick, uniq } from 'es-toolkit';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { assertNotPaused } from '#backend/platform/system/pause.ts';
import type { RunInput } from '#common/api/accounting/sepa.ts';
import { defined } from '#common/defined.ts';
import { runKindLabels, runStateLabels } from '#common/domain/bank.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { notFound, Problem } from '#common/errors.ts';
import { underBankLock } from '../bank-accounts/lock.ts';
import { explainMissingSettings, readTownAccount } from '../bank-accounts/mandates.ts';
import { openAccount, sealAccount } from '../bank-accounts/sealing.ts';
import { sumCents } from '../ledger/ledger.ts';
import { addPayment, returnMoney } from '../ledger/paying.ts';
import { listSpareCredit } from '../ledger/settling.ts';
import type { PaymentRow } from '../ledger/tables.ts';
import { changeLedger } from '../posting/change.ts';
import { fingerprintPlan, planRun, type Candidate } from './candidates.ts';
import { executeOrders } from './orders.ts';
import { writePain } from './pain.ts';
import { notePayments, reversePayments } from './recording.ts';
import { ordersTable, runsTable, type OrderRow, type RunRow } from './tables.ts';

const refusal = (detail: string): Problem => new Problem('bank.notPossible', { detail });

const outdated = (): Problem =>
  new Problem('entity.stale', { detail: 'Die Posten haben sich geändert. Bitte prüfen Sie die Vorschau noch einmal.' });

export async function getRun(db: TenantDb, id: string): Promise<RunRow> {
  const run = await db.from(runsTable).where({ id }).first();
  if (!run) throw notFound('Dieser Lauf existiert nicht.');
  return run;
}

export const listOrders = (db: TenantDb, run: RunRow): Promise<OrderRow[]> =>
  db.from(ordersTable).where({ runPk: run.pk }).orderBy('pk');

const noteRun = (context: TenantContext, verb: 'Made' | 'Executed' | 'Discarded', run: RunRow): Promise<void> =>
  recordHistory(context, [
    { action: `bank.run${verb}`, subjectId: run.id, note: `${runKindLabels[run.kind]} über ${formatCents(run.cents)}` },
  ]);

/** Booked with their file, so that nobody pays the same credit out or sets it off while the bank is at work. */
async function bookRefunds(
  context: TenantContext,
  refunds: readonly (Candidate & { id: string })[],
): Promise<PaymentRow[]> {
  const sourcePks = uniq(refunds.flatMap((refund) => refund.sourcePks));
  const { result } = await changeLedger(context, { sourcePks }, (change) => {
    const { ledger } = change;
    const sourcesByPk = new Map(change.sources.map((source) => [source.pk, source]));
    change.note = 'Erstattung überwiesen';
    return refunds.map(({ id, cents, customerPk, ...refund }) => {
      const sources = refund.sourcePks.map((pk) => defined(sourcesByPk.get(pk)));
      const credit = sources.flatMap(listSpareCredit);
      if (sumCents(credit) !== -cents || sources[0]?.customerPk !== customerPk) throw outdated();
      const negative = addPayment(ledger, 'refund', cents, {
        customerPk,
        method: 'TRANSFER',
        timePaid: ledger.time,
        reference: `SEPA-Überweisung ${id}`,
        recordedByPk: context.viewer?.pk ?? null,
      });
      returnMoney(ledger, negative, credit);
      return negative;
    });
  });
  await notePayments(context, result);
  return result;
}

export const makeRun = (outer: TenantContext, input: RunInput): Promise<RunRow> =>
  underBankLock(outer, async (context) => {
    const { db, tenant, services } = context;
    const { kind } = input;
    // A database that was restored may not know of the latest run.
    await assertNotPaused(db);
    const missing = explainMissingSettings(tenant, kind === 'debit');
    if (missing) throw refusal(missing);
    const plan = await planRun(context, input);
    if (input.fingerprint !== undefined && input.fingerprint !== fingerprintPlan(plan)) throw outdated();

    // Random, since a bank refuses an id that it has seen before, from whichever tenant or program.
    const id = `BW${plan.date.replaceAll('-', '')}${randomBytes(5).toString('hex').toUpperCase()}`;
    const leftOut = new Set(input.exceptItemIds);
    const chosen = plan.candidates
      .filter(({ itemId, obstacle }) => !obstacle && !leftOut.has(itemId))
      .map((candidate, index) => ({ ...candidate, id: `${id}-${index + 1}` }));
    if (chosen.length === 0)
      throw refusal(kind === 'debit' ? 'Bis zu diesem Tag ist nichts einzuziehen.' : 'Es ist nichts zu überweisen.');
    const refunds = kind === 'refund' ? await bookRefunds(context, chosen) : [];
    const runPk = await db.insert(runsTable, [
      {
        id,
        kind,
        state: 'open',
        date: plan.date,
        town: toJson({ ...readTownAccount(tenant), creditorId: tenant.settings.creditorId }),
        orderCount: chosen.length,
        cents: Math.abs(sumCents(chosen)),
        timeCreated: Date.now(),
      },
    ]);
    await db.insert(
      ordersTable,
      chosen.map((order, index) => ({
        ...pick(order, ['id', 'customerPk', 'documentPk', 'cents', 'purpose']),
        runPk,
        sourcePks: toJson(order.sourcePks),
        state: 'sent',
        sealedAccount: sealAccount(services.secrets, order),
        mandate: order.mandate && toJson(order.mandate),
        paymentPk: refunds[index]?.pk ?? null,
        isOnStatement: 0,
      })),
    );
    const run = await getRun(db, id);
    await noteRun(context, 'Made', run);
    return run;
  });

const changeOpenRun = (
  outer: TenantContext,
  id: string,
  work: (context: TenantContext, run: RunRow, orders: OrderRow[]) => Promise<void>,
): Promise<RunRow> =>
  underBankLock(outer, async (context) => {
    const run = await getRun(context.db, id);
    if (run.state !== 'open') throw refusal(`Dieser Lauf wurde schon ${runStateLabels[run.state]}.`);
    await work(context, run, await listOrders(context.db, run));
    return getRun(context.db, id);
  });

export const executeRun = (outer: TenantContext, id: string): Promise<RunRow> =>
  changeOpenRun(outer, id, async (context, run, orders) => {
    if (run.date > localDateOf(Date.now()))
      throw refusal(`Die Bank führt den Lauf erst am ${formatDate(run.date)} aus.`);
    await executeOrders(context, orders, run.date);
    await noteRun(context, 'Executed', run);
  });

export const discardRun = (outer: TenantContext, id: string): Promise<RunRow> =>
  changeOpenRun(outer, id, async (context, run, orders) => {
    const { db } = context;
    if (orders.some(({ state }) => state !== 'sent'))
      throw refusal('Ein Kontoauszug zeigt schon Aufträge dieses Laufs. Die Bank hat ihn also erhalten.');
    await reversePayments(
      context,
      orders.flatMap(({ paymentPk }) => paymentPk ?? []),
      'Die Überweisung wurde nicht ausgeführt.',
    );
    await db.from(ordersTable).where({ runPk: run.pk }).update({ state: 'discarded' });
    await db.from(runsTable).where({ pk: run.pk }).update({ state: 'discarded' });
    await noteRun(context, 'Discarded', run);
  });

export async function writeRunFile(context: TenantContext, run: RunRow): Promise<string> {
  const { db, services } = context;
  if (run.state === 'discarded') throw refusal('Dieser Lauf wurde verworfen.');
  const orders = (await listOrders(db, run)).map((order) => ({
    ...order,
    ...openAccount(services.secrets, order.sealedAccount),
  }));
  if (orders.some(({ iban }) => !iban)) throw refusal('Eine Bankverbindung dieses Laufs wurde inzwischen gelöscht.');
  await inTransaction(context, (inner) =>
    recordHistory(inner, [{ action: 'export.made', subjectId: '', note: `${run.id}.xml` }]),
  );
  return writePain(run, orders);
}
