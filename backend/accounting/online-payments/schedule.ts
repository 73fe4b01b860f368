import { addDays, DAY_MS, HOUR_MS, localDateOf, MINUTE_MS, type LocalDate } from '#common/domain/time.ts';

/** Longer than a page can be paid. */
const WATCHED_MS = 3 * DAY_MS;

/** The last day on which a page that is opened now can be paid, where the provider lets us say. */
export const lastDayToPay = (): LocalDate => addDays(localDateOf(Date.now()), 1);

/** Every minute at first, then ever more rarely, and after three days no more. */
export function nextCheckOf(timeCreated: number): number | null {
  const now = Date.now();
  const age = now - timeCreated;
  return age > WATCHED_MS ? null : now + Math.min(Math.max(Math.round(age / 2), MINUTE_MS), 6 * HOUR_MS);
}
