/** What a row says under „Bezahlt“, and how that is recorded. */

import type { BookingChange } from '#backend/booking/records/change.ts';
import { listLines, setByHand, sumDeposits, withLines, type FeeLine } from '#backend/booking/records/price-lines.ts';
import { isPaid, type BookingRecord } from '#backend/booking/records/record.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { BadCell, oneOfWords } from './cells.ts';
import { joinDate, readTimeWords } from './time-words.ts';

/** False for a row that says it is not paid. */
export type Paid = false | { timePaid?: number };

const readWord = oneOfWords<Paid>([
  [{}, 'ja', 'j', 'x', 'wahr', 'true', '1', 'bezahlt', 'bar', 'überwiesen', 'bez.', 'erl.', 'erledigt', 'ok'],
  [false, 'nein', 'n', 'falsch', 'false', '0', 'ausstehend', 'offen', 'unbezahlt', 'nicht bezahlt'],
]);

export function readPaid(text: string): Paid {
  if (/^[✓✔√]/.test(text)) return {};
  const [day, other] = readTimeWords(text.replace(/^(bezahlt|ja|bar|überwiesen),?/i, ''))?.days ?? [];
  if (!day) return readWord(text);
  const date = other ? undefined : joinDate(day, day.year ?? 0);
  if (!date) throw new BadCell(`„${text}“ ist kein gültiges Datum wie 01.03.2027.`);
  // Noon stays on its day in any zone, but today's may be yet to come.
  return { timePaid: date === localDateOf(Date.now()) ? undefined : instantAt(date, '12:00') };
}

export function withPayment(change: BookingChange, paid: Paid | undefined, now: number): BookingChange {
  const { after } = change;
  if (!paid || isPaid(after)) return change;
  const payment = { method: 'UNKNOWN' as const, timePaid: paid.timePaid ?? now, reference: '' };
  return { ...change, payment };
}

/** A file says nothing of a deposit. Owing or holding one for a new booking that is over, or paid, would be invented money. */
export function waivePastDeposit(booking: BookingRecord, paid: Paid | undefined, now: number): BookingRecord {
  const isSettled = Boolean(paid) || (booking.timeEnd ?? Infinity) < now;
  if (!isSettled || sumDeposits(booking) === 0) return booking;
  const waive = (line: FeeLine): FeeLine => (line.isDeposit ? setByHand(line, 0, 'Importiert') : line);
  return { ...booking, items: booking.items.map((item) => withLines(item, listLines(item).map(waive))) };
}
