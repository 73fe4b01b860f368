import type { TenantContext } from '#backend/platform/context.ts';
import { filterInTurns, mapInTurns } from '#backend/platform/turns.ts';
import { listOpenAnswers } from '../records/answers.ts';
import type { BookingChange } from '../records/change.ts';
import { contactFields, type BookingRecord } from '../records/record.ts';
import { bookingWordsTable } from './tables.ts';
import { wordsOf } from './words.ts';

/** `7KQ4-M2XD` is found by either half, and when it is typed without its hyphen. */
const numberText = (id: string | null): string => (id ? `${id.replace('-', '')} ${id.slice(id.indexOf('-'))}` : '');

/** What is booked is not in here: it is found through the offer, so that renaming a room rewrites nothing. */
const textOf = (booking: BookingRecord): string =>
  [
    numberText(booking.id),
    numberText(booking.recurringBookingId),
    booking.phone.replace(/\D/g, ''),
    ...contactFields.map((field) => booking[field]),
    ...listOpenAnswers(booking.answers).flatMap(({ type, value }) =>
      type === 'text' || type === 'choice' ? value : [],
    ),
  ].join(' ');

/** Written in the booking's own transaction, so that a search finds it as soon as it is saved. */
export async function indexBookingWords({ db }: TenantContext, changes: readonly BookingChange[]): Promise<void> {
  const reworded = await filterInTurns(changes, ({ before, after }) => !before || textOf(before) !== textOf(after));
  const storedPks = reworded.flatMap(({ before }) => before?.pk ?? []);
  // With the tenant in the condition, the database may pass over all of the tenant's words.
  if (storedPks.length > 0) await db.acrossTenants(bookingWordsTable).whereIn('bookingPk', storedPks).delete();
  const rows = await mapInTurns(reworded, ({ after }) =>
    wordsOf(textOf(after)).map((word) => ({ word, bookingPk: after.pk })),
  );
  await db.insert(bookingWordsTable, rows.flat());
}
