/** Reminders by hand: at any time, for anything that is owed, and never with a fee. */

import { partition, pick, uniq } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { Reminded, ReminderInput } from '#common/api/accounting/open-items.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { findHolds } from '../open-items/queries.ts';
import { remindersTable } from '../open-items/tables.ts';
import { changeClaims, countBalance, type ClaimsChange } from '../posting/claims.ts';
import { listDebts, type Debt } from './debts.ts';
import { assertOfficeDuns, findSent, sendNotices, type Notice } from './notices.ts';

/** Two clerks who look at the same list must not both remind, nor one of an amount that she has not seen. */
async function assertAsSeen(db: TenantDb, change: ClaimsChange, seen: ReminderInput): Promise<void> {
  const { expectedBalanceEur, expectedTimeReminded } = seen;
  const cents = countBalance(change);
  if (expectedBalanceEur !== undefined && toCents(expectedBalanceEur) !== cents)
    throw new Problem('entity.stale', { detail: `Offen sind inzwischen ${formatCents(cents)}.` });
  if (expectedTimeReminded === undefined) return;
  const newer = db
    .from(remindersTable)
    .whereIn(
      'sourcePk',
      change.sources.map(({ pk }) => pk),
    )
    .where('timeSent', '>', expectedTimeReminded ?? 0);
  if (await newer.first('pk')) throw new Problem('entity.stale', { detail: 'Inzwischen wurde schon erinnert.' });
}

async function assertNotHeld(db: TenantDb, debts: readonly Debt[]): Promise<void> {
  const holds = await findHolds(
    db,
    debts.flatMap(({ sources }) => sources.map(({ pk }) => pk)),
  );
  const held = debts.find(({ sources }) => sources.some(({ pk }) => holds.has(pk)));
  if (held)
    throw new Problem('dunning.onHold', {
      detail: `Für eine Forderung an ${bookerNameOf(held.recipient)} gilt eine Mahnsperre. Bitte heben Sie sie zuerst auf.`,
    });
}

/** The first reminder of an overdue invoice is its first level, if that costs nothing. Any other only puts the next level off. */
async function placeInLevels(context: TenantContext, debts: readonly Debt[]): Promise<Notice[]> {
  const [first] = context.tenant.settings.dunningLevels;
  const today = localDateOf(Date.now());
  const sent = await findSent(
    context,
    debts.flatMap(({ invoice }) => invoice?.pk ?? []),
  );
  return debts.map((debt) => {
    const { invoice } = debt;
    if (!invoice?.letter.dueDate || invoice.letter.dueDate >= today) return debt;
    const level =
      first?.feeEur === 0 && !sent.get(invoice.pk)?.level
        ? { level: 1, ...pick(first, ['title', 'text']), payUntil: addDays(today, first.daysToPay) }
        : { level: 0, title: '', text: '', payUntil: today };
    return { ...debt, terms: { ...level, runId: null, way: 'mail', feeCents: 0 } };
  });
}

export const sendReminders = (outer: TenantContext, input: ReminderInput): Promise<Reminded> =>
  changeClaims(outer, input, async (context, change) => {
    const { db, tenant } = context;
    assertOfficeDuns(tenant);
    await assertAsSeen(db, change, input);
    // What waits for its invoice is not due.
    const due = change.claims.filter(({ charge }) => charge.documentPk !== null || charge.billing === 'none');
    if (due.length === 0) {
      const detail =
        change.claims.length > 0
          ? 'Das ist noch nicht berechnet und deshalb nicht fällig.'
          : 'Für diese Buchungen ist nichts offen.';
      throw new Problem('booking.wrongState', { detail });
    }

    const debts = await listDebts(db, change.ledger, due);
    await assertNotHeld(db, debts);
    const [reachable, unreachable] = partition(debts, ({ recipient }) => recipient.mail !== '');
    await sendNotices(context, change.ledger, await placeInLevels(context, reachable));
    return {
      sentCount: reachable.length,
      withoutMail: uniq(unreachable.map(({ recipient }) => bookerNameOf(recipient))),
    };
  });
