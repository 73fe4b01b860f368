/** What the server and the door's page both know about a ticket. */

import { formatDateTime } from './format.ts';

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
export const seatedStates: readonly TicketState[] = ['valid', 'unreleased', 'unpaid'];

export const takesSeat = ({ state }: { state: TicketState }): boolean => seatedStates.includes(state);

export const ticketRefusals: Record<Exclude<TicketState, 'valid'>, string> = {
  unreleased: 'Die Buchung ist noch nicht freigegeben.',
  unpaid: 'Die Buchung ist noch nicht bezahlt. Bitte an die Kasse verweisen.',
  cancelled: 'Die Buchung wurde storniert.',
  removed: 'Dieses Ticket wurde storniert.',
  replaced: 'Dieses Ticket wurde durch ein neues ersetzt, weil die Buchung an eine andere Adresse ging.',
};

export const UNKNOWN_TICKET = 'Dieser Code gehört zu keinem Ticket dieser Veranstaltung.';

export const describeCheckIn = (time: number, door: string): string =>
  `Eingelassen am ${formatDateTime(time)} Uhr (${door}).`;

/** A code as it was scanned or typed, in its stored form. */
export const normalizeTicketCode = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, '');

/** `7KQ2M 9XW4A …`, for someone who has to type it. */
export const formatTicketCode = (code: string): string => code.replace(/.{5}(?!$)/g, '$& ');

/** So many hexadecimal digits of a code's SHA-256 let a door recognise it, without being able to make the ticket. */
export const CODE_DIGEST_LENGTH = 20;
