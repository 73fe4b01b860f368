import { sumBy } from 'es-toolkit';
import { MOST_IN_BULK, type BulkResult, type SeenVersions } from '#common/api/booking/booking-desk.ts';
import type { Booking, ListedBooking } from '#common/api/booking/bookings.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { toCents, type Cents } from '#common/domain/money.ts';
import { packGroups } from '#common/domain/packing.ts';
import { toast } from '#desktop/renderer/kit.ts';
import { openFailures } from './dialogs.tsx';

/** A released booking is cancelled and a request is declined; a selection can hold both. */
export function rejectionWords(bookings: readonly Booking[]): { verb: string; done: string } {
  if (bookings.every(({ isCommitted }) => isCommitted)) return { verb: 'stornieren', done: 'storniert' };
  if (!bookings.some(({ isCommitted }) => isCommitted)) return { verb: 'ablehnen', done: 'abgelehnt' };
  return { verb: 'stornieren/ablehnen', done: 'storniert/abgelehnt' };
}

/** A decision that leaves out a part of the selection says so before it is made. */
export function decisionLabel(verb: string, meant: readonly ListedBooking[], selection = meant): string {
  if (meant.length < selection.length)
    return `Nur ${formatNumber(meant.length)} von ${formatNumber(selection.length)} Buchungen ${verb}`;
  if (meant.length > 1) return `Ausgewählte Buchungen ${verb}`;
  return `${meant[0]?.folded ? 'Serie' : 'Buchung'} ${verb}`;
}

/** Sent with an action, so that the server refuses a booking which has changed since it was shown. */
const listVersions = (bookings: readonly ListedBooking[]): SeenVersions =>
  bookings.flatMap(({ id, version, folded }) => folded?.dates ?? { id, version });

/** A folded series counts with all its dates. */
export const countBookings = (bookings: readonly ListedBooking[]): number => listVersions(bookings).length;

export const sumPrices = (bookings: readonly ListedBooking[]): Cents =>
  sumBy(bookings, ({ priceEur, folded }) => toCents(folded?.priceEur ?? priceEur));

/** Sends a decision in as many requests as its dates need, and says how it went. */
export async function decideInBulk(
  bookings: readonly ListedBooking[],
  verb: string,
  send: (selection: { ids: string[]; versions: SeenVersions }) => Promise<BulkResult>,
): Promise<void> {
  const result: BulkResult = { succeeded: [], failed: [] };
  for (const part of packGroups(bookings, (booking) => countBookings([booking]), MOST_IN_BULK)) {
    const versions = listVersions(part);
    const { succeeded, failed } = await send({ ids: versions.map(({ id }) => id), versions });
    result.succeeded.push(...succeeded);
    result.failed.push(...failed);
  }
  const { length: count } = result.succeeded;
  if (result.failed.length > 0) openFailures(result, verb);
  else if (!bookings.every(({ folded }) => folded))
    toast.success(`${formatCount(count, 'Buchung wurde', 'Buchungen wurden')} ${verb}.`);
  else
    toast.success(
      `${formatCount(bookings.length, 'Serie wurde', 'Serien wurden')} mit ${formatNumber(count)} Terminen ${verb}.`,
    );
}
