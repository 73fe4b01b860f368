/** Saves a booking in the place of others, which are dealt with as a closure would. */

import { storeAndAnnounce } from '#backend/booking/bookings/announcement.ts';
import { saveBooking, simulateSave, type SaveResult } from '#backend/booking/bookings/save.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { loadRecipients } from '#backend/booking/records/mailings.ts';
import { findBookings } from '#backend/booking/records/queries.ts';
import { describeItems, isPaid, type BookingRecord } from '#backend/booking/records/record.ts';
import { findShortfalls, problemOfShortfall } from '#backend/booking/records/shortfalls.ts';
import { onlyShrinks, usagesIn } from '#backend/booking/records/store.ts';
import { lockCatalogue, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { replaceOccupancy } from '#backend/offers/occupancy/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { BookingSave } from '#common/api/booking/bookings.ts';
import type { DisplacementInput, DisplacementQuestion } from '#common/api/office/displacements.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { allocate } from './allocation.ts';
import { findObstacles } from './obstacles.ts';
import { digestPlacements, readHeldDeposits, listTargets, revisionsOf, type Plan } from './plan.ts';

export interface DisplacementPlan extends Plan {
  /** The booking, or the dates of the series that can be had. */
  dates: BookingRecord[];
  /** Dates of the series on which something is in the way that cannot be displaced. */
  lostDays: LocalDate[];
  stored: BookingRecord | null;
}

/** What the save would store if nothing were in its way. A rejected booking takes no room, so it is asked for as one. */
async function listWantedDates(
  context: StaffContext,
  catalogue: Catalogue,
  input: BookingSave,
  stored: BookingRecord | null,
): Promise<BookingRecord[]> {
  const { booking, series } = await simulateSave(context, { ...input, isRejected: true });
  if (input.isRejected ?? (stored && !occupies(stored.state))) return [];
  const after: BookingRecord = { ...booking, state: 'requested' };
  if (onlyShrinks(catalogue, { before: stored, after })) return [];
  return series?.dates.map(({ timeBegin, timeEnd }) => ({ ...after, timeBegin, timeEnd })) ?? [after];
}

export async function planDisplacement(
  context: StaffContext,
  catalogue: Catalogue,
  { booking: input, choices }: DisplacementQuestion,
): Promise<DisplacementPlan> {
  const { db } = context;
  // It reaches everyone's bookings, so the right to change one's own is not enough.
  authorize(context, 'manageBookings', 'update');
  const [stored = null] = await findBookings(db, input.id ? [input.id] : []);
  const storedPk = stored?.pk ?? null;
  const asked = await listWantedDates(context, catalogue, input, stored);
  const wanted = asked.map((date) => usagesIn(catalogue, date));
  const inTheWay = await findObstacles(db, catalogue, wanted, storedPk);

  const exceptBookingPks = [...inTheWay.flatMap(({ bookings }) => bookings), ...(stored ? [stored] : [])].map(
    ({ pk }) => pk,
  );
  const shortfalls = await findShortfalls(db, catalogue, { wanted, exceptBookingPks });
  const dates = asked.filter((_, index) => !shortfalls[index]);
  const maySkip = input.recurringBooking?.isAvailableOnly && dates.length > 0;
  const refused = shortfalls.find((shortfall) => shortfall && (!maySkip || shortfall.obstacles.length === 0));
  if (refused) throw await problemOfShortfall(context, catalogue, refused, exceptBookingPks);

  const granted = wanted.filter((_, index) => !shortfalls[index]);
  const hits = granted.length < wanted.length ? await findObstacles(db, catalogue, granted, storedPk) : inTheWay;
  const usages = granted.flat();
  const placements = await allocate(db, catalogue, hits, { choices, newcomer: { usages, storedPk } });
  return {
    placements,
    heldDeposits: await readHeldDeposits(db, placements),
    fingerprint: digestPlacements(usages, placements),
    dates,
    lostDays: asked.filter((_, index) => shortfalls[index]).map(({ timeBegin }) => localDateOf(timeBegin ?? 0)),
    stored,
  };
}

async function confirmPlan(
  context: StaffContext,
  catalogue: Catalogue,
  input: DisplacementInput,
): Promise<DisplacementPlan> {
  const plan = await planDisplacement(context, catalogue, input);
  const isAsSeen = input.fingerprint ? input.fingerprint === plan.fingerprint : plan.placements.length === 0;
  if (!isAsSeen) throw new Problem('displacement.stale');
  return plan;
}

/** The first plan says what to lock. The second, under the locks, has the same fingerprint and so needs no others. */
async function lockPlan(
  context: StaffContext,
  catalogue: Catalogue,
  input: DisplacementInput,
): Promise<DisplacementPlan> {
  const { placements, dates, stored } = await confirmPlan(context, catalogue, input);
  await lockBookings(
    context.db,
    [...placements, ...(stored ? [stored] : [])].map(({ id }) => id),
    [...listTargets(placements), ...(dates[0]?.items.map(({ bookableId }) => bookableId) ?? [])],
  );
  return confirmPlan(context, catalogue, input);
}

/**
 * Money that a cancelled date frees can settle the very booking that displaces it. That is no colleague's change, and the
 * form's untouched switch must not take it back. The plan has checked the version under the lock.
 */
function withoutSeenState(
  { version: _version, isPayed, ...input }: BookingSave,
  stored: BookingRecord | null,
): BookingSave {
  return stored && isPayed === isPaid(stored) ? input : { ...input, isPayed };
}

const MOST_NAMED = 50;

export const displaceBookings = (
  outer: StaffContext,
  input: DisplacementInput,
): Promise<{ saved: SaveResult; plan: DisplacementPlan; catalogue: Catalogue }> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { reason } = input;
    const catalogue = await lockCatalogue(db);
    const plan = await lockPlan(context, catalogue, input);
    const { placements, dates, stored } = plan;
    if (placements.length === 0) return { saved: await saveBooking(context, input.booking), plan, catalogue };

    // A booking that moves leaves first, as those whom it displaces may take what it sets free.
    if (stored) await replaceOccupancy(db, [stored.pk], []);
    const first = defined(dates[0]);
    const when =
      dates.length > 1 ? 'an einzelnen Terminen anders vergeben.' : `anders vergeben: ${formatPeriod(first)}.`;
    const note = `Verdrängt: ${reason}`;
    await storeAndAnnounce(context, catalogue, revisionsOf(catalogue, plan, note), {
      subject: `Geänderte Belegung ${describeItems(first)}: Ihre Buchung ist betroffen`,
      opening: `wir müssen ${describeItems(first)} ${when} Wir bitten um Ihr Verständnis. Was entfällt, kostet Sie nichts.`,
      reason,
      note,
      chooseRecipient: await loadRecipients(
        db,
        placements.flatMap(({ bookings }) => bookings),
      ),
    });
    const saved = await saveBooking(context, withoutSeenState(input.booking, stored));

    const ids = placements.map(({ id }) => id);
    const named = ids.slice(0, MOST_NAMED).join(', ') + (ids.length > MOST_NAMED ? ' und weitere' : '');
    await recordHistory(context, [
      { action: 'booking.displacedOthers', subjectId: saved.booking.id, note: `${reason}: ${named}` },
    ]);
    return { saved, plan, catalogue };
  });
