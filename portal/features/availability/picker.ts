import type { Basket } from '#common/api/booking/bookings.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { formatEndTime, formatTime } from '#common/domain/format.ts';
import type { Interval } from '#common/domain/intervals.ts';
import type { LocalDate } from '#common/domain/time.ts';

export interface PickerProps {
  offer: Offer;
  /** Everything that must be free: the offer and its add-ons. */
  basket: Basket;
  value: Interval | null;
  onChange: (period: Interval | null) => void;
}

const dayFormat = (options: Intl.DateTimeFormatOptions): ((date: LocalDate) => string) => {
  const format = new Intl.DateTimeFormat('de-DE', { timeZone: 'UTC', ...options });
  return (date) => format.format(Date.parse(date));
};

/** `Montag, 1. März 2027` */
export const formatLongDay = dayFormat({ dateStyle: 'full' });

/** `1. März` */
export const formatDayOfMonth = dayFormat({ day: 'numeric', month: 'long' });

/** `18:00–20:00` */
export const formatHours = ({ timeBegin, timeEnd }: Interval): string =>
  `${formatTime(timeBegin)}–${formatEndTime(timeEnd)}`;
