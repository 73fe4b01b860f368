import { randomUUID } from 'node:crypto';
import { catalogueOf, unknownBookable } from '#backend/offers/bookables/catalogue.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { retryIfGone } from '#backend/platform/db/errors.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { recordHistory, type Happening } from '#backend/platform/history/commands.ts';
import { digestOf, newToken } from '#backend/platform/tokens.ts';
import type { CalendarFeedInput, FeedSubject } from '#common/api/office/calendar-feeds.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import { feedsTable, type FeedRow } from './tables.ts';

type SubjectColumns = Pick<FeedRow, 'bookableId' | 'customerPk'>;

export async function subjectColumnsOf(db: TenantDb, { bookableId, customerId }: FeedSubject): Promise<SubjectColumns> {
  if (customerId && !bookableId) {
    return { bookableId: null, customerPk: (await getCustomer(db, customerId, 'customerId')).pk };
  }
  if (!bookableId || customerId) {
    throw fieldProblem('bookableId', 'Bitte geben Sie entweder ein Buchungsobjekt oder einen Kunden an.');
  }
  const bookable = (await catalogueOf(db)).bookables.get(bookableId);
  if (!bookable) throw unknownBookable('bookableId');
  return { bookableId, customerPk: null };
}

/** It stands in the history of the room or the customer, where a clerk would look for it. */
const happening = (what: 'feedCreated' | 'feedWithdrawn', feed: SubjectColumns & { label: string }): Happening => ({
  action: `${feed.bookableId ? 'bookable' : 'customer'}.${what}`,
  subjectId: feed.bookableId ?? customerIdOf(feed.customerPk ?? 0),
  note: feed.label,
});

export const createFeed = (outer: StaffContext, input: CalendarFeedInput): Promise<FeedRow> =>
  inTransaction(outer, async (context) => {
    const { db, services, viewer } = context;
    authorize(context, 'manageBookings', 'update');
    const subject = await subjectColumnsOf(db, input);
    const bookable = (await catalogueOf(db)).bookables.get(subject.bookableId ?? '');
    if (bookable && timeModeOf(bookable) === 'stock') {
      throw fieldProblem('bookableId', `„${bookable.title}“ wird ohne Zeiten gebucht und hat keinen Kalender.`);
    }

    const token = newToken();
    const feed = {
      ...subject,
      id: randomUUID(),
      label: input.label,
      withNames: toFlag(input.withNames),
      tokenHash: digestOf(token),
      sealedToken: services.secrets.seal(token),
      makerPk: viewer.pk,
      timeCreated: Date.now(),
    };
    const pk = await db.insert(feedsTable, [feed]).catch(retryIfGone);
    await recordHistory(context, [happening('feedCreated', feed)]);
    return { ...feed, pk, tenantId: db.tenantId };
  });

export const withdrawFeed = (outer: TenantContext, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const feed = await db.from(feedsTable).where({ id }).first();
    if (!feed || !(await db.from(feedsTable).where({ id }).delete()))
      throw notFound('Dieses Kalender-Abo existiert nicht.');
    await recordHistory(context, [happening('feedWithdrawn', feed)]);
  });
