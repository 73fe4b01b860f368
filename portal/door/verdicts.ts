/** What the door's page answers to a ticket. */

import type { DoorList, DoorStep, DoorTicket } from '#common/api/booking/tickets.ts';
import { formatTime } from '#common/domain/format.ts';
import { CODE_DIGEST_LENGTH, findTicketRefusal, normalizeTicketCode, UNKNOWN_TICKET } from '#common/domain/tickets.ts';
import { problemOf } from '#common/errors.ts';

export interface Verdict {
  tone: 'success' | 'warning' | 'danger' | 'info';
  title: string;
  detail: string;
  /** The ticket that was just let in, which can be taken back. */
  admitted?: DoorTicket;
}

export const admit = (ticket: DoorTicket): Verdict => ({
  tone: 'success',
  title: 'Gültig',
  detail: `${ticket.category} · ${ticket.name}`,
  admitted: ticket,
});

export function refuse(error: unknown): Verdict {
  const { code, title, detail } = problemOf(error);
  return { tone: code === 'ticket.pending' ? 'warning' : 'danger', title, detail };
}

const toHex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const newCheckInId = (): string => toHex(crypto.getRandomValues(new Uint8Array(12)));

export async function digestCode(code: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(normalizeTicketCode(code)));
  return toHex(new Uint8Array(digest)).slice(0, CODE_DIGEST_LENGTH);
}

/** Why the phone's own list refuses a ticket, or null. One that it does not know may have been bought since. */
export function judgeByList(list: DoorList, ticket: DoorTicket | undefined): Verdict | null {
  if (!ticket) {
    const detail = `${UNKNOWN_TICKET} Ohne Netz fehlen aber die Tickets, die nach ${formatTime(list.time)} Uhr verkauft wurden.`;
    return { tone: 'warning', title: 'Nicht in der Liste', detail };
  }
  const refusal = findTicketRefusal(ticket, list.isCalledOff);
  return refusal && refuse(refusal);
}

/** The tickets as they stand once the server has heard of the steps. */
export function applySteps({ tickets, door }: DoorList, steps: readonly DoorStep[]): DoorTicket[] {
  const byId = new Map(tickets.map((ticket) => [ticket.id, ticket]));
  for (const { action, id, ticketId, time } of steps) {
    const ticket = byId.get(ticketId);
    if (action === 'admit' && ticket?.timeCheckedIn === null)
      byId.set(ticketId, { ...ticket, timeCheckedIn: time, door, checkInId: id });
    if (action === 'undo' && ticket?.checkInId === id)
      byId.set(ticketId, { ...ticket, timeCheckedIn: null, door: '', checkInId: null });
  }
  return [...byId.values()];
}
