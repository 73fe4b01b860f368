/** What a filter means, as conditions that each know the index which serves them. */

import type { Knex } from 'knex';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { SHORT_MS } from '#backend/offers/occupancy/tables.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { assignmentsIn } from '#backend/people/groups/assignments.ts';
import { usersTable } from '#backend/people/users/tables.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { bookingStates, occupies, stateLabels, type BookingState } from '#common/domain/booking-state.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { reachOf } from '#common/domain/permissions.ts';
import { BACKLOG } from '#common/domain/workflow.ts';
import { selectOptionPks } from '../lettings/store.ts';
import { typeMasksWith } from '../records/item-types.ts';
import { ownBookings } from '../records/ownership.ts';
import { bookingItemsTable } from '../records/tables.ts';
import { searchSets } from '../search/queries.ts';
import { bookingsOccupying, bookingsOfBookables, type BookingSet } from '../search/sets.ts';
import { FEE_GROUP_ID } from './fee-group.ts';
import { writeWeeklyHours } from './weekly-hours.ts';

/** A condition on the columns of `bookings`. */
export interface Condition {
  /** The index that finds the bookings which meet it. `byCreation` holds all of a tenant's, for one that no index serves. */
  index:
    | 'byState'
    | 'byPeriod'
    | 'byCustomer'
    | 'byBooker'
    | 'byBooker, byOwner'
    | 'bySeries'
    | 'byWorkflow'
    | 'byCreation';
  apply: (rows: Knex.QueryBuilder) => void;
  /** Changes no result, but lets a scan of `index` stop early. */
  bound?: (rows: Knex.QueryBuilder) => void;
  /** Where a period begins. */
  since?: number;
  /** No index finds its bookings. Each one that holds both times can test them, without fetching a row. */
  isOnTimes?: true;
}

export interface Selection {
  conditions: Condition[];
  sets: BookingSet[];
}

export function periodCondition({ timeBegin, timeEnd }: BookingFilter): Condition[] {
  if (timeBegin === undefined && timeEnd === undefined) return [];
  const latestShortEnd = (timeEnd ?? Number.MAX_SAFE_INTEGER - SHORT_MS) + SHORT_MS;
  return [
    {
      index: 'byPeriod',
      since: timeBegin,
      apply(rows) {
        if (timeBegin !== undefined) rows.where('timeEnd', '>', timeBegin);
        if (timeEnd !== undefined) rows.where('timeBegin', '<', timeEnd);
      },
      bound: (rows) => void rows.whereRaw('(isLong = 1 OR (isLong = 0 AND timeEnd < ?))', [latestShortEnd]),
    },
  ];
}

/** Nobody waits for the payment of a rejected booking, so "unpaid" takes those only where their state is asked for. */
const statesOf = ({ status, isPayed }: BookingFilter): BookingState[] =>
  bookingStates.filter((state) =>
    status ? status.includes(state) || status.includes(stateLabels[state]) : isPayed !== false || occupies(state),
  );

function stateCondition(filter: BookingFilter): Condition[] {
  const { status, isPayed, bookableType } = filter;
  if (!status && isPayed === undefined && !bookableType) return [];
  return [
    {
      index: 'byState',
      // Every column is named, with all its values if need be, since an index serves a column only after those before it.
      apply(rows) {
        rows.whereIn('state', statesOf(filter)).whereIn('isPayed', isPayed === undefined ? [0, 1] : [toFlag(isPayed)]);
        if (bookableType) rows.whereIn('itemTypes', typeMasksWith(bookableType));
      },
    },
  ];
}

function hoursCondition(filter: BookingFilter): Condition[] {
  const touchesHours = writeWeeklyHours(filter);
  return touchesHours ? [{ index: 'byState', isOnTimes: true, apply: (rows) => void rows.whereRaw(touchesHours) }] : [];
}

const feeGroupCondition = ({ feeGroup }: BookingFilter): Condition[] =>
  feeGroup?.length
    ? [
        {
          index: 'byCreation',
          apply: (rows) => void rows.whereRaw(`${FEE_GROUP_ID} IN (${feeGroup.map(() => '?').join()})`, feeGroup),
        },
      ]
    : [];

function optionCondition(db: TenantDb, { isOption }: BookingFilter): Condition[] {
  if (isOption === undefined) return [];
  return [
    { index: 'byState', apply: (rows) => void rows.where('pk', isOption ? 'in' : 'not in', selectOptionPks(db)) },
  ];
}

export const reachCondition = ({ tenant, viewer }: StaffContext): Condition[] =>
  reachOf(viewer.permissions, tenant.id, 'manageBookings', 'read') === 'any'
    ? []
    : [{ index: 'byBooker, byOwner', apply: (rows) => void rows.where(ownBookings(viewer.pk)) }];

async function bookerCondition(db: TenantDb, filter: BookingFilter): Promise<Condition[]> {
  const { users, userGroup } = filter;
  const lists: number[][] = [];
  if (users) lists.push(await db.shared(usersTable).whereIn('mail', users).pluck('pk'));
  if (userGroup) lists.push(await assignmentsIn(db).whereIn('groupId', userGroup).pluck('userPk'));
  return lists.map((pks) => ({ index: 'byBooker', apply: (rows) => void rows.whereIn('assignedUserPk', pks) }));
}

async function customerCondition(db: TenantDb, { customerId }: BookingFilter): Promise<Condition[]> {
  if (!customerId) return [];
  const { pk } = await getCustomer(db, customerId, 'customerId');
  return [{ index: 'byCustomer', apply: (rows) => void rows.where({ customerPk: pk }) }];
}

const seriesCondition = ({ recurringBookingId }: BookingFilter): Condition[] =>
  recurringBookingId ? [{ index: 'bySeries', apply: (rows) => void rows.where({ recurringBookingId }) }] : [];

function columnCondition({ workflowColumn }: BookingFilter): Condition[] {
  if (!workflowColumn) return [];
  function inColumns(either: Knex.QueryBuilder, ids: string[]): void {
    either.whereIn('workflowStateId', ids);
    if (ids.includes(BACKLOG)) either.orWhereNull('workflowStateId');
  }
  return [{ index: 'byWorkflow', apply: (rows) => void rows.where((either) => inColumns(either, workflowColumn)) }];
}

/** The bookings of a deleted bookable can still be asked for, by its id. */
async function ownBookableIds(db: TenantDb, { bookables }: Catalogue, ids: readonly string[]): Promise<string[]> {
  const gone = ids.filter((id) => !bookables.has(id));
  const booked =
    gone.length > 0 ? await db.from(bookingItemsTable).whereIn('bookableId', gone).distinct().pluck('bookableId') : [];
  return [...ids.filter((id) => bookables.has(id)), ...booked];
}

async function bookableSet(
  db: TenantDb,
  catalogue: Catalogue,
  ids: string[],
  filter: BookingFilter,
): Promise<BookingSet> {
  const range = intervalOf(filter);
  const isOccupying = range && statesOf(filter).every(occupies) && ids.every((id) => catalogue.bookables.has(id));
  return isOccupying
    ? bookingsOccupying(db, ids, range)
    : bookingsOfBookables(db, await ownBookableIds(db, catalogue, ids));
}

const OFFER_FLAGS = ['isBookable', 'isPublic', 'allowRecurringBooking', 'autoCommitBooking'] as const;

async function setsOf(db: TenantDb, filter: BookingFilter): Promise<BookingSet[]> {
  const { bookable, search, tags, eventId } = filter;
  const flags = OFFER_FLAGS.filter((flag) => filter[flag] !== undefined);
  const describesOffers = flags.length > 0 || tags !== undefined || eventId !== undefined;
  if (!bookable && !search && !describesOffers) return [];

  const catalogue = await catalogueOf(db);
  const sets = search ? await searchSets(db, catalogue, search) : [];
  if (bookable) sets.push(await bookableSet(db, catalogue, bookable, filter));
  if (!describesOffers) return sets;
  const describedIds = [...catalogue.bookables.values()]
    .filter((offer) => flags.every((flag) => offer[flag] === filter[flag]))
    .filter((offer) => tags?.some((tag) => offer.tags.includes(tag)) ?? true)
    .filter((offer) => offer.eventId === (eventId ?? offer.eventId))
    .map(({ id }) => id);
  return [...sets, bookingsOfBookables(db, describedIds)];
}

/** The bookings that a clerk may read and that pass the filter. */
export const selectionOf = async (context: StaffContext, filter: BookingFilter): Promise<Selection> => ({
  conditions: [
    ...periodCondition(filter),
    ...stateCondition(filter),
    ...hoursCondition(filter),
    ...feeGroupCondition(filter),
    ...optionCondition(context.db, filter),
    ...seriesCondition(filter),
    ...columnCondition(filter),
    ...reachCondition(context),
    ...(await bookerCondition(context.db, filter)),
    ...(await customerCondition(context.db, filter)),
  ],
  sets: await setsOf(context.db, filter),
});
