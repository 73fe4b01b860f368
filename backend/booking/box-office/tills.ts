/** Opens, locks and closes tills. A till is locked before all else that a sale locks. */

import { localYearOf, takeNumbers } from '#backend/accounting/documents/counts.ts';
import type { EventFacts } from '#backend/offers/bookables/event-tables.ts';
import { insertCustomers } from '#backend/people/customers/matching.ts';
import { customerIdOf, customerRowOf, customersTable } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { retryIfTaken, RetryTransaction } from '#backend/platform/db/errors.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { TillClosing } from '#common/api/booking/box-office.ts';
import { settleCount } from '#common/domain/box-office.ts';
import { formatEuros } from '#common/domain/format.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { draftBooking } from '../records/record.ts';
import { findSales, sumUpSales } from './sums.ts';
import { tillsTable, type TillRow } from './tables.ts';

/** Stands for the buyer on bookings, receipts and the account. */
export const NAMELESS = 'Abendkasse';

/** A seller needs no further right for their own till. */
export async function getTill(
  context: StaffContext,
  where: { id: string } | { pk: number },
  action: 'read' | 'update',
): Promise<TillRow> {
  const till = await context.db.from(tillsTable).where(where).first();
  if (!till) throw notFound('Diese Kasse existiert nicht.');
  if (till.sellerPk !== context.viewer.pk) authorize(context, 'manageFinances', action);
  return till;
}

export const findOwnTill = ({ db, viewer }: StaffContext, eventId: string): Promise<TillRow | undefined> =>
  db.from(tillsTable).where({ eventId, openFor: viewer.pk }).first();

/** Answers it as it is under the lock, unless it is closed by then. */
export async function lockIfOpen(db: TenantDb, { pk }: TillRow): Promise<TillRow | undefined> {
  await db.from(tillsTable).where({ pk }).increment('lockCount');
  return db.from(tillsTable).where({ pk, closing: null }).first();
}

export async function lockOpenTill(context: StaffContext, where: { id: string } | { pk: number }): Promise<TillRow> {
  const till = await lockIfOpen(context.db, await getTill(context, where, 'update'));
  if (!till) throw new Problem('till.closed');
  return till;
}

/** All tills share one customer. Once that has been merged into another, erased or deleted, there is a new one. */
async function provideCustomer(context: StaffContext, formerPk = 0): Promise<number> {
  const { db, tenant } = context;
  if (await db.from(customersTable).where({ pk: formerPk, isListed: 1, isErased: 0 }).first('pk')) return formerPk;
  const customer = {
    ...customerRowOf(draftBooking(tenant.id, { name: NAMELESS }), Date.now()),
    pk: 0,
    tenantId: tenant.id,
    isMaintained: 1 as const,
  };
  await insertCustomers(db, [customer]);
  await recordHistory(context, [{ action: 'customer.created', subjectId: customerIdOf(customer.pk) }]);
  return customer.pk;
}

async function openTill(context: StaffContext, event: EventFacts): Promise<TillRow> {
  const { db, tenant, viewer } = context;
  const timeOpened = Date.now();
  const year = localYearOf(timeOpened);
  // The counter's lock also keeps two first tills from making a customer each.
  const id = `AK-${year}-${String(await takeNumbers(db, 'till', year, 1)).padStart(5, '0')}`;
  const last = await db.from(tillsTable).orderBy('pk', 'desc').first('customerPk');
  const row = {
    id,
    eventId: event.id,
    eventName: event.name,
    sellerPk: viewer.pk,
    openFor: viewer.pk,
    customerPk: await provideCustomer(context, last?.customerPk),
    cashReference: null,
    timeOpened,
    closing: null,
  };
  const pk = await db.insert(tillsTable, [row]).catch(retryIfTaken);
  await recordHistory(context, [{ action: 'treasury.tillOpened', subjectId: id, note: `${id}: ${event.name}` }]);
  return { ...row, pk, tenantId: tenant.id };
}

/** The seller's open till for the event, locked, or else a new one. */
export async function provideOwnTill(context: StaffContext, event: EventFacts): Promise<TillRow> {
  const { db } = context;
  const found = await findOwnTill(context, event.id);
  if (!found) return openTill(context, event);
  const till = await lockIfOpen(db, found);
  if (!till) throw new RetryTransaction();
  const customerPk = await provideCustomer(context, till.customerPk);
  if (customerPk !== till.customerPk) await db.from(tillsTable).where({ pk: till.pk }).update({ customerPk });
  return { ...till, customerPk };
}

export const closeTill = (outer: StaffContext, id: string, input: TillClosing): Promise<TillRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const till = await lockOpenTill(context, { id });
    const sums = await sumUpSales(db, await findSales(db, { tillPk: till.pk }));
    const { cashEur, cardEur } = sums;
    if (toCents(input.expectedCashEur ?? cashEur) !== toCents(cashEur))
      throw new Problem('entity.stale', {
        detail: `Die Bareinnahmen betragen inzwischen ${formatEuros(cashEur)}. Die Kasse ist noch offen.`,
      });
    const count = { floatEur: toEuros(toCents(input.floatEur)), countedEur: toEuros(toCents(input.countedEur)) };
    const { handInEur, topUpEur, differenceEur } = settleCount({ cashEur, ...count });
    const difference = `${differenceEur < 0 ? 'Fehlbetrag' : 'Überschuss'} von ${formatEuros(Math.abs(differenceEur))}`;
    if (differenceEur !== 0 && !input.note)
      throw fieldProblem('note', `Bitte zählen Sie noch einmal, oder erklären Sie den ${difference}.`);

    const closed = { openFor: null, closing: toJson({ time: Date.now(), ...count, note: input.note, sums }) };
    await db.from(tillsTable).where({ pk: till.pk }).update(closed);
    const cash =
      topUpEur > 0 ? `${formatEuros(topUpEur)} Wechselgeld aufzufüllen` : `${formatEuros(handInEur)} abzuliefern`;
    const figures = [cash, `${formatEuros(cardEur)} mit Karte`];
    const note = `${till.id}: ${[...figures, ...(differenceEur === 0 ? [] : [difference])].join(', ')}`;
    await recordHistory(context, [{ action: 'treasury.tillClosed', subjectId: till.id, note }]);
    return { ...till, ...closed };
  });
