/** Which compartments a booking should have. The plan is stored with the booking, and a job carries it out. */

import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { sum } from 'es-toolkit';
import type { BookableRecord, Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { LockerRental } from '#common/api/booking/bookings.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import { LOCKER_SYSTEM } from '#common/domain/lockers.ts';
import { Problem } from '#common/errors.ts';
import type { BookingChange } from '../records/change.ts';
import { isPaid, type BookingRecord } from '../records/record.ts';

export const unitsOf = (bookable: BookableRecord | undefined): BookableRecord['lockerDetails']['units'] =>
  bookable?.lockerDetails.active ? bookable.lockerDetails.units : [];

const isOver = ({ timeEnd }: { timeEnd: number }): boolean => timeEnd <= Date.now();

/** What becomes of a rental that is no longer wanted: nothing is left of one that never started or is over. */
function ending(rental: LockerRental): LockerRental[] {
  if (isOver(rental)) return [];
  if (rental.isEnding) return [rental];
  if (['waiting', 'failed'].includes(rental.state)) return [];
  // Ending needs no address, and the booker may ask to be forgotten before it has worked.
  const unwanted = { ...rental, isEnding: true, mail: '' };
  if (rental.state !== 'manual') return [unwanted];
  return [{ ...unwanted, state: 'uncertain', error: 'Dieses Fach wurde von Hand gemietet.' }];
}

/** A change that raises the price of a paid or free booking does not take its compartments away. */
function isEntitled({ before, after }: BookingChange, current: readonly LockerRental[]): boolean {
  const isRefundedWhole = after.paidCents === 0 && (before?.paidCents ?? 0) > 0;
  return after.state === 'confirmed' && (isPaid(after) || (current.length > 0 && !isRefundedWhole));
}

/** Pareva cannot change a rental, so one for another time or address is ended and started anew. */
function wantedRentals(
  booking: BookingRecord,
  current: LockerRental[],
  mostOf: (id: string) => number,
): LockerRental[] {
  const period = intervalOf(booking);
  if (!period) return [];
  const { timeBegin, timeEnd } = period;
  const { mail } = booking;
  const fitting = current.filter((it) => it.timeBegin === timeBegin && it.timeEnd === timeEnd && it.mail === mail);

  return [...groupBy(booking.items, ({ bookableId }) => bookableId)].flatMap(([bookableId, items]) => {
    const amount = sum(items.map((item) => item.amount));
    const kept = fitting.filter((rental) => rental.bookableId === bookableId).slice(0, amount);
    const missing = isOver(period) ? 0 : Math.min(amount, mostOf(bookableId)) - kept.length;
    const added = Array.from({ length: missing }, (): LockerRental => ({
      key: randomUUID(),
      bookableId,
      lockerSystem: LOCKER_SYSTEM,
      id: '',
      processId: '',
      state: 'waiting',
      isEnding: false,
      timeBegin,
      timeEnd,
      timeChanged: Date.now(),
      mail,
      error: '',
    }));
    return [...kept, ...added];
  });
}

export function withRentals(
  { settings }: TenantRecord,
  { bookables }: Catalogue,
  change: BookingChange,
): BookingChange {
  const { before, after, isQuiet, rentsLockers = !(isQuiet && !before) } = change;
  const stored = before?.lockerInfo ?? [];
  const mayRent = applicationOf(settings, 'pareva').active && rentsLockers;
  if (!mayRent && stored.length === 0) return change;

  const mostOf = (id: string): number => (mayRent ? sum(unitsOf(bookables.get(id)).map(({ amount }) => amount)) : 0);
  const current = stored.filter(({ isEnding }) => !isEnding);
  const wanted = isEntitled(change, current) ? wantedRentals(after, current, mostOf) : [];
  const lockerInfo = [...stored.filter((rental) => !wanted.includes(rental)).flatMap(ending), ...wanted];
  return { ...change, after: { ...after, lockerInfo } };
}

/** With the booking, the only record of the rental would go. */
export function assertNoRentalRuns(bookings: readonly BookingRecord[]): void {
  if (bookings.some(({ lockerInfo }) => lockerInfo.flatMap(ending).length > 0)) {
    throw new Problem('booking.notDeletable', {
      detail: 'Zu der Buchung ist noch ein Schließfach gemietet. Stornieren Sie sie zuerst; das beendet die Miete.',
    });
  }
}
