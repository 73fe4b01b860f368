/** What the server and the door's page both know about a ticket. */

import { Problem } from '../errors.ts';
import { formatDateTime, formatTime } from './format.ts';

export const ticketStateLabels = {
  valid: 'gültig',
  unreleased: 'nicht freigegeben',
  unpaid: 'nicht bezahlt',
  cancelled: 'storniert',
  removed: 'einzeln storniert',
  replaced: 'ersetzt',
} as const;

/** The first four follow the booking, and can change back. A ticket that is `removed` or `replaced` is void for good. */
export type TicketState = keyof typeof ticketStateLabels;

/** The states in which a ticket takes a seat. */
const seatedStates: readonly TicketState[] = ['valid', 'unreleased', 'unpaid'];

export const takesSeat = ({ state }: { state: TicketState }): boolean => seatedStates.includes(state);

const REFUSALS: Record<Exclude<TicketState, 'valid'>, string> = {
  unreleased: 'Die Buchung ist noch nicht freigegeben.',
  unpaid: 'Die Buchung ist noch nicht bezahlt. Bitte an die Kasse verweisen.',
  cancelled: 'Die Buchung wurde storniert.',
  removed: 'Dieses Ticket wurde storniert.',
  replaced: 'Dieses Ticket wurde durch ein neues ersetzt, weil die Buchung an eine andere Adresse ging.',
};

export const UNKNOWN_TICKET = 'Dieser Code gehört zu keinem Ticket dieser Veranstaltung.';

export const describeCheckIn = (time: number, door: string): string =>
  `Eingelassen am ${formatDateTime(time)} Uhr (${door}).`;

/** Why a ticket is not let in, or null. A door without network judges by the same rule as the server. */
export function findTicketRefusal(
  ticket: { state: TicketState; timeCheckedIn: number | null; door: string },
  isCalledOff: boolean,
): Problem | null {
  const { state, timeCheckedIn, door } = ticket;
  if (isCalledOff) return new Problem('ticket.void', { detail: 'Die Veranstaltung wurde abgesagt.' });
  if (state !== 'valid')
    return new Problem(takesSeat(ticket) ? 'ticket.pending' : 'ticket.void', { detail: REFUSALS[state] });
  if (timeCheckedIn === null) return null;
  return new Problem('ticket.used', { detail: describeCheckIn(timeCheckedIn, door), timeCheckedIn });
}

/** `Eingelassen um 18:42 Uhr (Nord) und 18:50 Uhr (Süd, storniert)` */
export const describeIncident = ({
  checkIns,
}: {
  checkIns: { time: number; door: string; state: TicketState }[];
}): string =>
  `Eingelassen um ${checkIns
    .map(
      ({ time, door, state }) =>
        `${formatTime(time)} Uhr (${door}${state === 'valid' ? '' : `, ${ticketStateLabels[state]}`})`,
    )
    .join(' und ')}`;

/** A code as it was scanned or typed, in its stored form. */
export const normalizeTicketCode = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, '');

/** `7KQ2M 9XW4A …`, for someone who has to type it. */
export const formatTicketCode = (code: string): string => code.replace(/.{5}(?!$)/g, '$& ');

/** So many hexadecimal digits of a code's SHA-256 let a door recognise it, without being able to make the ticket. */
export const CODE_DIGEST_LENGTH = 20;
