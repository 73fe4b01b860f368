/** The overdue invoices, and what comes next for each. The preview and the run both ask here. */

import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Knex } from 'knex';
import { customerIdOf, customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { batchesOf, countOf } from '#backend/platform/http/paging.ts';
import { MOST_NOTICES, type DunningCase, type DunningPreview } from '#common/api/accounting/dunning.ts';
import { defined } from '#common/defined.ts';
import { chooseNoticeWay, findDunningStage } from '#common/domain/dunning.ts';
import { missingAddressFields } from '#common/domain/invoice-address.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { localDateOf } from '#common/domain/time.ts';
import { findProposedItemIds } from '../bank-statements/queries.ts';
import { entriesTable, WAITING } from '../bank-statements/tables.ts';
import { readLetters } from '../documents/queries.ts';
import { sourcesTable } from '../ledger/tables.ts';
import { chargesInItems, selectItemId, whereInItems } from '../open-items/members.ts';
import { findHolds } from '../open-items/queries.ts';
import { openItemsTable, type OpenItemRow } from '../open-items/tables.ts';
import { awaitsDebit } from '../sepa/candidates.ts';
import { findRecipient } from './debts.ts';
import { findSent } from './notices.ts';

const BATCH_SIZE = 250;

/** What has no invoice is left to reminders by hand: nobody was ever asked to pay it by a date. */
export const selectOverdue = (context: TenantContext): Knex.QueryBuilder =>
  context.db
    .from(openItemsTable)
    .where({ kind: 'due' })
    .where('dueDate', '<', localDateOf(Date.now()))
    .whereNotNull('number')
    .whereNot(awaitsDebit(context));

interface Billed {
  itemId: string;
  documentPk: number;
  sourcePk: number;
}

/**
 * An item of which only a fee is left is no case, so that no fee is charged on a fee. One whose payment a statement proposes
 * waits until staff have decided on that.
 */
export async function findCases(
  context: TenantContext,
  items: readonly OpenItemRow[],
  proposedIds: ReadonlySet<string>,
): Promise<DunningCase[]> {
  const { db, tenant } = context;
  const levels = tenant.settings.dunningLevels;
  const ids = items.map(({ id }) => id);
  const charges = (await whereInItems(chargesInItems(db), 'charges', ids)
    .whereNotNull('documentPk')
    .orderBy(['timeUsed', 'bookingPk'])
    .select('documentPk', 'sourcePk', selectItemId(db, 'charges'))) as Billed[];
  const chargesByItem = groupBy(charges, ({ itemId }) => itemId);
  const firsts = [...chargesByItem.values()].map(([first]) => defined(first));
  const documentPks = firsts.map(({ documentPk }) => documentPk);
  const [letters, sent] = [await readLetters(db, documentPks), await findSent(context, documentPks)];
  const holds = await findHolds(db, uniq(charges.map(({ sourcePk }) => sourcePk)));
  const sourceRows = await db.from(sourcesTable).whereIn(
    'pk',
    firsts.map(({ sourcePk }) => sourcePk),
  );
  const sources = new Map(sourceRows.map((row) => [row.pk, row]));
  const customerRows = await db.from(customersTable).whereIn(
    'pk',
    sourceRows.map(({ customerPk }) => customerPk),
  );
  const customers = new Map(customerRows.map((row) => [row.pk, row]));
  const today = localDateOf(Date.now());

  return items.flatMap((item) => {
    const own = chargesByItem.get(item.id) ?? [];
    if (!own[0]) return [];
    const { documentPk, sourcePk } = own[0];
    const recipient = findRecipient(customers, defined(sources.get(sourcePk)), defined(letters.get(documentPk)));
    const dueDate = defined(item.dueDate);
    const { level, payUntil } = sent.get(documentPk) ?? { level: 0, payUntil: dueDate };
    const [hold = null] = own.flatMap((charge) => holds.get(charge.sourcePk) ?? []);
    const { stage, nextDate } = findDunningStage(levels, { level, payUntil, isHeld: hold !== null }, today);
    const hasProposedPayment = proposedIds.has(item.id);
    const next = levels[level];
    const way = next && chooseNoticeWay(next, recipient.mail !== '', missingAddressFields(recipient).length === 0);
    return {
      itemId: item.id,
      invoiceNumber: defined(item.number),
      customerId: customerIdOf(item.customerPk),
      name: bookerNameOf(recipient),
      mail: recipient.mail,
      dueDate,
      openEur: toEuros(item.cents),
      stage: stage === 'due' && hasProposedPayment ? 'waiting' : stage,
      hasProposedPayment,
      payUntil,
      hold,
      next: next
        ? { level: level + 1, title: next.title, date: defined(nextDate), feeEur: next.feeEur, way: way ?? null }
        : null,
    };
  });
}

export async function previewDunning(context: TenantContext): Promise<DunningPreview> {
  const unclear = context.db.from(entriesTable).whereIn('state', WAITING).where('cents', '>', 0);
  const preview: DunningPreview = { cases: [], hasMore: false, unclearCount: await countOf(unclear) };
  if (context.tenant.settings.treasuryDuns) return preview;
  const proposedIds = await findProposedItemIds(context);
  const source = {
    rows: selectOverdue(context),
    orderBy: ['timeSince', 'firstPk'],
    present: (items: OpenItemRow[]) => findCases(context, items, proposedIds),
  };
  // Those who cannot be reached stay for good, and must not take the places of those who can.
  const counts = new Map<string, number>();
  for await (const cases of batchesOf(source, {}, BATCH_SIZE)) {
    for (const one of cases) {
      const kind = one.stage === 'due' && !one.next?.way ? 'unreachable' : one.stage;
      const count = (counts.get(kind) ?? 0) + 1;
      counts.set(kind, count);
      if (count <= MOST_NOTICES) preview.cases.push(one);
      else preview.hasMore = true;
    }
    if ((counts.get('due') ?? 0) > MOST_NOTICES) break;
  }
  return preview;
}
