import { uniq } from 'es-toolkit';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import type { BookingPriceLine, bookingFeeFields } from '#common/api/booking/price-lines.ts';
import { describeRatePrice } from '#common/domain/fee-labels.ts';
import { toEuros } from '#common/domain/money.ts';
import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import {
  findPricedGroup,
  listLines,
  listReadings,
  makeLineId,
  priceCancellation,
  sumDeposits,
} from './records/price-lines.ts';
import { priceCentsOf, type BookingRecord } from './records/record.ts';

export const presentPriceLines = ({ items }: BookingRecord, showsReasons: boolean): BookingPriceLine[] =>
  items.flatMap((item, position) =>
    listLines(item).map(({ key, name, grossCents, discountCents, taxRate, isDeposit, rates, byHand }) => ({
      id: makeLineId(position, key),
      bookableId: item.bookableId,
      name: name || item.snapshot.title,
      totalEur: toEuros(grossCents),
      discountEur: toEuros(discountCents),
      taxRate,
      isDeposit,
      rates: rates.map(({ description, quantity, cents }) => ({ description, quantity, eur: toEuros(cents) })),
      byHand: byHand && {
        listedEur: byHand.listed && toEuros(byHand.listed.grossCents),
        reason: showsReasons ? byHand.reason : '',
      },
    })),
  );

/** Items of different schedules have different scales, so each step is worked out for the whole booking. */
function presentCancellationFees(booking: BookingRecord): OwnBooking['cancellationFees'] {
  const { timeBegin, items } = booking;
  const scales = items.flatMap(({ fees }) => fees?.cancellationFees ?? []);
  if (scales.length === 0 || timeBegin === null || priceCentsOf(booking) === 0) return [];
  return uniq(scales.map(({ daysBefore }) => daysBefore))
    .toSorted((a, b) => b - a)
    .map((daysBefore) => {
      const cents = priceCancellation(booking, instantAt(addDays(localDateOf(timeBegin), -daysBefore)));
      return { daysBefore, percent: Math.round((cents * 1000) / priceCentsOf(booking)) / 10, eur: toEuros(cents) };
    });
}

export const presentFees = (booking: BookingRecord): Pick<OwnBooking, keyof typeof bookingFeeFields> => ({
  priceLines: presentPriceLines(booking, false),
  depositEur: toEuros(sumDeposits(booking)),
  readings: listReadings(booking).map(({ id, item, reading }) => ({
    id,
    bookableId: item.bookableId,
    name: reading.name,
    readingUnit: reading.readingUnit,
    description:
      describeRatePrice(reading, reading.rate) + (reading.taxRate > 0 && !reading.priceIsGross ? ' zzgl. MwSt.' : ''),
  })),
  feeGroupName: findPricedGroup(booking)?.name ?? '',
  isFeeGroupClaimed: booking.isFeeGroupClaimed,
  cancellationFees: presentCancellationFees(booking),
  feeIfCancelledEur: toEuros(booking.state === 'confirmed' ? priceCancellation(booking, Date.now()) : 0),
  cancellationFeeEur: toEuros(booking.cancellationFeeCents),
});
