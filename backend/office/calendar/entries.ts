import { chunk } from 'es-toolkit';
import { bookingKeyList } from '#backend/booking/bookings/list.ts';
import { outlinesOf, type BookingOutline } from '#backend/booking/bookings/outlines.ts';
import { withOptions, type WithOption } from '#backend/booking/held-options.ts';
import { ownershipColumns } from '#backend/booking/records/ownership.ts';
import { describeItems } from '#backend/booking/records/record.ts';
import { mayOnBooking } from '#backend/booking/records/rights.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import type { Calendar, CalendarEntry, CalendarQuery } from '#common/api/office/calendar.ts';
import { defined } from '#common/defined.ts';
import { bufferMsOf } from '#common/domain/buffers.ts';
import { narrowToCalendar } from '#common/domain/calendar-filter.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';

const MOST_ENTRIES = 2000;
/** A full calendar is read on four connections, so that their waits for the disk overlap. */
const ENTRIES_PER_READ = 510;

const COLUMNS = [
  'pk',
  'id',
  'state',
  'holdUntil',
  'color',
  'isPriceManual',
  'recurringBookingId',
  'version',
  'timeBegin',
  'timeEnd',
  'priceCents',
  'name',
  'company',
  ...ownershipColumns,
] as const;

type Drawn = WithOption<BookingOutline<(typeof COLUMNS)[number]>>;

function longestBuffersOf({ bookables }: Catalogue, { items }: Drawn): CalendarEntry['bufferMs'] {
  const longest = { before: 0, after: 0 };
  for (const { bookableId, isStock } of items) {
    const bookable = bookables.get(bookableId);
    if (isStock || !bookable) continue;
    const { before, after } = bufferMsOf(bookable);
    longest.before = Math.max(longest.before, before);
    longest.after = Math.max(longest.after, after);
  }
  return longest;
}

const entryOf = (context: StaffContext, catalogue: Catalogue, booking: Drawn): CalendarEntry => ({
  id: booking.id,
  state: booking.state,
  optionUntil: booking.optionUntil ?? undefined,
  color: booking.color,
  isPriceManual: Boolean(booking.isPriceManual),
  recurringBookingId: booking.recurringBookingId,
  version: booking.version,
  timeBegin: defined(booking.timeBegin),
  timeEnd: defined(booking.timeEnd),
  priceEur: toEuros(booking.priceCents),
  booker: bookerNameOf(booking),
  title: describeItems(booking),
  items: booking.items.map(({ bookableId, amount }) => ({ bookableId, amount })),
  bufferMs: longestBuffersOf(catalogue, booking),
  // A ticket has the time of its event.
  isMovable: mayOnBooking(context, 'update', booking) && booking.items.some(({ snapshot }) => !snapshot.eventId),
});

export type Entries = Pick<Calendar, 'entries' | 'completeUntil'>;

export async function entriesIn(context: StaffContext, catalogue: Catalogue, query: CalendarQuery): Promise<Entries> {
  const limit = MOST_ENTRIES + 1;
  const readEntries = async (pks: number[]): Promise<CalendarEntry[]> =>
    (await withOptions(context.db, await outlinesOf(context.db, pks, COLUMNS))).map((booking) =>
      entryOf(context, catalogue, booking),
    );
  const list = await bookingKeyList(context, { ...narrowToCalendar(query), sort: 'timeBegin', limit }, async (pks) =>
    (await Promise.all(chunk(pks, ENTRIES_PER_READ).map(readEntries))).flat(),
  );
  const entries: CalendarEntry[] = [];
  for await (const batch of batchesOf(list, { limit }, limit)) entries.push(...batch);
  return { entries: entries.slice(0, MOST_ENTRIES), completeUntil: entries[MOST_ENTRIES]?.timeBegin ?? null };
}
