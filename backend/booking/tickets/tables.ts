import { tenantTable, type Flag } from '#backend/platform/db/table.ts';
import type { TicketState } from '#common/domain/tickets.ts';

export interface TicketRow {
  pk: number;
  tenantId: string;
  bookingPk: number;
  eventId: string;
  bookableId: string;
  title: string;
  code: string;
  /** `followTickets` keeps it in step with the booking, so that a door has only this row to lock. */
  state: TicketState;
  /** It became valid by a change that nobody was told of, such as an import. */
  isUnsent: Flag;
  /** Copies of its earliest check-in. */
  timeCheckedIn: number | null;
  door: string;
  checkInId: string | null;
  /** A door asks for what has changed since it last did. */
  timeChanged: number;
  lockCount?: number;
}

export interface CheckInRow {
  pk: number;
  tenantId: string;
  /** Chosen by the door. */
  id: string;
  ticketPk: number;
  eventId: string;
  door: string;
  time: number;
  /** The ticket's, when the server heard of the check-in. */
  state: TicketState;
  /** A door without network made it, and the server would have refused it. */
  isIncident: Flag;
  /** It is kept, so that a door which hands it in once more does not bring it back. */
  isUndone: Flag;
}

export const ticketsTable = tenantTable<TicketRow>('tickets');
export const checkInsTable = tenantTable<CheckInRow>('check_ins');
