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

export const listAddresses = ({ mail, alsoTo }: Pick<Recipient, 'mail' | 'alsoTo'>): string[] => [mail, ...alsoTo];

/** Those who get a mail, each without the addresses that staff have left out. */
export function leaveOut<One extends Recipient>(recipients: readonly One[], exceptMails: readonly string[]): One[] {
  const left = new Set(exceptMails);
  return recipients.flatMap((recipient) => {
    const [mail, ...alsoTo] = listAddresses(recipient).filter((address) => !left.has(address));
    return mail && !recipient.obstacle ? { ...recipient, mail, alsoTo } : [];
  });
}
