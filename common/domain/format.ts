/** The one form of each kind of value that users read. It needs no calendar library, so any page can import it. */

/** Every wall-clock time in the product is in this zone, whatever the zone of the server or the browser. */
export const TIME_ZONE = 'Europe/Berlin';

const dateFormat = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat('de-DE', { timeZone: TIME_ZONE, ...options });

const DAY = { day: '2-digit', month: '2-digit', year: 'numeric' } as const;
const dates = dateFormat(DAY);
const datesWithWeekday = dateFormat({ ...DAY, weekday: 'short' });
const times = dateFormat({ hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
const months = dateFormat({ month: 'long', year: 'numeric' });
const amounts = new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' });
const numbers = new Intl.NumberFormat('de-DE', { maximumFractionDigits: 2 });

/** An instant, or a local day as `YYYY-MM-DD`. */
type Day = number | string;

const instantIn = (day: Day): number => (typeof day === 'string' ? Date.parse(`${day}T12:00Z`) : day);

const MOST_REMEMBERED = 2000;

/** `Intl` is slow, and a list or an import has the same few days, times and amounts in thousands of rows. */
export function rememberTexts(formatter: { format(value: number): string }): (value: number) => string {
  const texts = new Map<number, string>();
  return (value) => {
    if (texts.size > MOST_REMEMBERED) texts.clear();
    // A map takes -0 for 0, and adding 0 makes it so.
    const text = texts.get(value) ?? formatter.format(value + 0);
    texts.set(value, text);
    return text;
  };
}

/** `1.234,50 €` */
export const formatEuros = rememberTexts(amounts);

/** `1.234,5` */
export const formatNumber = rememberTexts(numbers);

const formatWithoutWeekday = rememberTexts(dates);

/** `01.03.2027` */
export const formatDate = (day: Day): string => formatWithoutWeekday(instantIn(day));

const formatWithWeekday = rememberTexts(datesWithWeekday);

/** `Mo., 01.03.2027` */
export const formatDay = (day: Day): string => formatWithWeekday(instantIn(day));

/** `18:00` */
export const formatTime = rememberTexts(times);

/** Midnight ends a day as `24:00`. */
export const formatEndTime = (instant: number): string => formatTime(instant).replace('00:00', '24:00');

/** `März 2027` */
export const formatMonth = (day: Day): string => months.format(instantIn(day));

/** `01.03.2027, 18:00` */
export const formatDateTime = (instant: number): string => `${formatDate(instant)}, ${formatTime(instant)}`;

/** `Mo., 01.03.2027, 18:00–20:00 Uhr`; whole days without their times; empty for a booking of stock. */
export function formatPeriod({ timeBegin, timeEnd }: { timeBegin: number | null; timeEnd: number | null }): string {
  if (timeBegin === null || timeEnd === null) return '';
  const [firstDay, lastDay] = [formatDay(timeBegin), formatDay(timeEnd - 1)];
  const [from, until] = [formatTime(timeBegin), formatEndTime(timeEnd)];
  if (from === '00:00' && until === '24:00') {
    return firstDay === lastDay ? `${firstDay}, ganztägig` : `${firstDay} bis ${lastDay}`;
  }
  return firstDay === lastDay
    ? `${firstDay}, ${from}–${until} Uhr`
    : `${firstDay}, ${from} Uhr bis ${lastDay}, ${until} Uhr`;
}

/** `Sporthalle`, `2 × Beamer` */
export const formatItem = (amount: number, title: string): string => (amount > 1 ? `${amount} × ${title}` : title);

/** `1 Stunde`, `2,5 Stunden` */
export const formatCount = (count: number, one: string, many: string): string =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;
