import { sharedTable, type Json } from '../db/table.ts';

export interface LinkRow {
  tokenHash: string;
  purpose: string;
  /** A link is about a user or about a booking, and goes when that does. */
  userPk: number | null;
  bookingPk: number | null;
  payload: Json<unknown>;
  timeCreated: number;
  expiresAt: number;
}

export const mailedLinksTable = sharedTable<LinkRow>('mailed_links');
