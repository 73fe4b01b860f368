/** The waiting list for what is sold out or taken. */

import { clamp } from 'es-toolkit';
import { addDays, HOUR_MS, instantAt, localDateOf, localTimeOf, MINUTE_MS } from './time.ts';

const SHORTEST_OFFER_MS = 15 * MINUTE_MS;
const LONGEST_OFFER_MS = 48 * HOUR_MS;
const NIGHT = { from: '22:00', until: '09:00' };

/**
 * An offer lasts for a quarter of the time that is left, so that others can still be asked, and never past the start.
 * One that would end at night lasts until the morning, or the whole list would be passed over in its sleep.
 */
export function findOfferEnd(now: number, timeBegin: number | null): number {
  const start = timeBegin ?? Infinity;
  const end = Math.ceil((now + clamp((start - now) / 4, SHORTEST_OFFER_MS, LONGEST_OFFER_MS)) / MINUTE_MS) * MINUTE_MS;
  const morning = instantAt(addDays(localDateOf(end), localTimeOf(end) > NIGHT.from ? 1 : 0), NIGHT.until);
  return Math.min(start, end < morning && morning + HOUR_MS <= start ? morning : end);
}
