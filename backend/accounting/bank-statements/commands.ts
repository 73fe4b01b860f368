/** What staff do with an entry that was not sure. */

import { uniq } from 'es-toolkit';
import { getRemainingCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { Assignment, SettingAside } from '#common/api/accounting/bank-statements.ts';
import { defined } from '#common/defined.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { underBankLock } from '../bank-accounts/lock.ts';
import { sumCents } from '../ledger/ledger.ts';
import { openItemsTable, type OpenItemRow } from '../open-items/tables.ts';
import { reversePayments } from '../sepa/recording.ts';
import { bookEntries, type Decision } from './booking.ts';
import type { Share } from './match.ts';
import { matchEntries } from './matching.ts';
import {
  fingerprintAction,
  findEntryPayments,
  getEntry,
  isWaiting,
  mayReopen,
  openEntry,
  readEntryPk,
  type OpenedEntry,
} from './queries.ts';
import { entriesTable, entryPaymentsTable, type EntryRow } from './tables.ts';

const outdated = (detail: string): Problem => new Problem('entity.stale', { detail });

const DEALT_WITH = 'Dieser Umsatz wurde inzwischen gebucht oder beiseitegelegt.';
const ITEM_CHANGED = 'Ein offener Posten hat sich inzwischen geändert. Bitte prüfen Sie die Zuordnung noch einmal.';

const noteEntries = (
  context: TenantContext,
  verb: 'SetAside' | 'Reopened',
  entries: readonly EntryRow[],
): Promise<void> =>
  recordHistory(
    context,
    entries.map(({ pk, cents, date }) => ({
      action: `bank.entry${verb}`,
      subjectId: String(pk),
      note: `${formatCents(cents)} vom ${formatDate(date)}`,
    })),
  );

const bookWaitingEntry = (
  outer: TenantContext,
  id: string,
  decide: (context: TenantContext, entry: OpenedEntry) => Promise<Omit<Decision, 'entry'>>,
): Promise<EntryRow> =>
  underBankLock(outer, async (context) => {
    const row = await getEntry(context.db, id);
    if (!isWaiting(row)) throw outdated(DEALT_WITH);
    const entry = openEntry(context, row);
    const booked = await bookEntries(context, [{ entry, ...(await decide(context, entry)) }]);
    if (booked.length === 0) throw outdated(ITEM_CHANGED);
    return getEntry(context.db, id);
  });

export const confirmEntry = (outer: TenantContext, id: string, proposal?: string): Promise<EntryRow> =>
  bookWaitingEntry(outer, id, async (context, entry) => {
    const { action, reason } = defined((await matchEntries(context.db, [entry], 'alone'))[0]);
    if (!action || (proposal !== undefined && proposal !== fingerprintAction(action)))
      throw outdated(`Der Vorschlag gilt nicht mehr. ${reason}`);
    return { action, reason };
  });

async function readShare(
  db: TenantDb,
  entry: OpenedEntry,
  items: ReadonlyMap<string, OpenItemRow>,
  { itemId, customerId, amountEur, expectedBalanceEur }: Assignment['shares'][number],
  field: string,
): Promise<Share> {
  const cents = Math.sign(entry.cents) * toCents(amountEur);
  if (!itemId === !customerId)
    throw fieldProblem(field, 'Bitte nennen Sie entweder einen offenen Posten oder einen Kunden.');
  const item = itemId ? items.get(itemId) : undefined;
  if (itemId && !item) throw outdated(ITEM_CHANGED);
  if (entry.cents < 0 && !(item && item.cents < 0))
    throw fieldProblem(field, 'Eine Abbuchung lässt sich nur einem Guthaben zuordnen, das zu erstatten ist.');
  if (!item) {
    const customer = await getRemainingCustomer(db, defined(customerId), field);
    if (customer.isErased) throw fieldProblem(field, 'Die Daten dieses Kunden wurden gelöscht.');
    return { itemId: null, customerPk: customer.pk, cents, openCents: 0 };
  }
  if (expectedBalanceEur !== undefined && toCents(expectedBalanceEur) !== item.cents) throw outdated(ITEM_CHANGED);
  if (entry.cents > 0 && item.cents < 0) throw fieldProblem(field, 'Ein Eingang lässt sich keinem Guthaben zuordnen.');
  if (cents < 0 && cents < item.cents) throw fieldProblem(field, `Zu erstatten sind nur ${formatCents(-item.cents)}.`);
  return { itemId: item.id, customerPk: item.customerPk, cents, openCents: item.cents };
}

export const assignEntry = (outer: TenantContext, id: string, input: Assignment): Promise<EntryRow> =>
  bookWaitingEntry(outer, id, async ({ db }, entry) => {
    const itemIds = input.shares.flatMap(({ itemId }) => itemId ?? []);
    if (uniq(itemIds).length < itemIds.length) throw fieldProblem('shares', 'Ein Posten ist zweimal genannt.');
    const items = new Map((await db.from(openItemsTable).whereIn('id', itemIds)).map((item) => [item.id, item]));
    const shares: Share[] = [];
    for (const [index, wanted] of input.shares.entries())
      shares.push(await readShare(db, entry, items, wanted, `shares.${index}.amountEur`));

    const rest = Math.abs(entry.cents) - Math.abs(sumCents(shares));
    if (rest < 0 || shares.some(({ cents }) => cents === 0))
      throw fieldProblem('shares', `Der Umsatz lautet nur auf ${formatCents(Math.abs(entry.cents))}.`);
    if (rest > 0 && !input.setsRestAside)
      throw fieldProblem('shares', `${formatCents(rest)} sind noch nicht zugeordnet.`);
    const targets = shares.map(({ itemId, customerPk }) => items.get(itemId ?? '')?.number ?? customerIdOf(customerPk));
    const aside = rest > 0 ? ` ${formatCents(rest)} beiseitegelegt.` : '';
    return { action: { type: 'pay', shares }, reason: `Von Hand zugeordnet: ${uniq(targets).join(', ')}.${aside}` };
  });

export const setEntriesAside = (outer: TenantContext, { ids, reason = '' }: SettingAside): Promise<void> =>
  underBankLock(outer, async (context) => {
    const pks = uniq(ids.map(readEntryPk));
    const entries = await context.db.from(entriesTable).whereIn('pk', pks);
    if (entries.length < pks.length) throw notFound('Einer der Umsätze existiert nicht.');
    if (!entries.every(isWaiting)) throw outdated(DEALT_WITH);
    await context.db.from(entriesTable).whereIn('pk', pks).update({ state: 'setAside', reason });
    await noteEntries(context, 'SetAside', entries);
  });

export const reopenEntry = (outer: TenantContext, id: string, expectedPaymentId?: string): Promise<EntryRow> =>
  underBankLock(outer, async (context) => {
    const { db } = context;
    const entry = await getEntry(db, id);
    if (isWaiting(entry)) throw outdated('Dieser Umsatz ist schon wieder offen.');
    if (!mayReopen(entry))
      throw new Problem('bank.notPossible', { detail: 'Dieser Umsatz lässt sich nicht mehr anders zuordnen.' });
    const [first] = await findEntryPayments(db, entry, 1);
    if (expectedPaymentId !== undefined && expectedPaymentId !== (first?.id ?? 'none'))
      throw outdated('Dieser Umsatz wurde inzwischen anders zugeordnet.');
    const paymentPks = await db.from(entryPaymentsTable).where({ entryPk: entry.pk }).pluck('paymentPk');
    await reversePayments(context, paymentPks, 'Der Umsatz war falsch zugeordnet.');
    await db.from(entryPaymentsTable).where({ entryPk: entry.pk }).delete();
    await db.from(entriesTable).where({ pk: entry.pk }).update({ state: 'waiting', reason: '' });
    await noteEntries(context, 'Reopened', [entry]);
    return getEntry(db, id);
  });
