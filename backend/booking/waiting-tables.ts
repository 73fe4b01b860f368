import { tenantTable } from '#backend/platform/db/table.ts';

/** Someone who waits. The row goes as soon as they have booked, left or let an offer lapse, or the date is over. */
export interface WaitingRow {
  pk: number;
  id: string;
  tenantId: string;
  bookableId: string;
  eventId: string | null;
  amount: number;
  /** As on a booking: those of the event for tickets, and null for other stock. */
  timeBegin: number | null;
  timeEnd: number | null;
  name: string;
  mail: string;
  /** One order for the whole tenant, since entries for a hall and for its parts compete. The lowest is first. */
  place: number;
  /** Set exactly while rows of the occupancy hold what it waits for. */
  offeredUntil: number | null;
  /** When it must next be looked at though nothing has come free. */
  dueAt: number;
  timeMailed: number;
  timeCreated: number;
}

export const waitingTable = tenantTable<WaitingRow>('waiting_entries');
