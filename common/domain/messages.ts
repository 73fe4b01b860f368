import type { Recipient } from '../api/office/messages.ts';
import { formatCount, formatPeriod } from './format.ts';

/** The dates in a recipient's message, as the mail and its preview show them. */
export function describeDates({ dates, dateCount }: Pick<Recipient, 'dates' | 'dateCount'>): {
  heading: string;
  facts: [string, string][];
  more: string;
} {
  const unlisted = dateCount - dates.length;
  return {
    heading: dateCount === 1 ? 'Das betrifft Ihre Buchung:' : 'Das betrifft Ihre Buchungen:',
    facts: dates.map((date) => [date.id, [formatPeriod(date), date.title].filter(Boolean).join('\n')]),
    more: unlisted > 0 ? `Dazu ${formatCount(unlisted, 'weiterer Termin', 'weitere Termine')}.` : '',
  };
}
