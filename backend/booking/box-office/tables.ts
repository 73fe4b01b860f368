import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { TillSums } from '#common/api/booking/box-office.ts';
import type { TillMethod } from '#common/domain/box-office.ts';
import type { Cents } from '#common/domain/money.ts';

/** One seller's cash box for one event, from the first sale until it is closed. It outlives both. */
export interface TillRow {
  pk: number;
  /** Its number. */
  id: string;
  tenantId: string;
  eventId: string;
  eventName: string;
  sellerPk: number | null;
  /** The seller while it is open. Being unique with the event, it lets only one of two first sales open a till. */
  openFor: number | null;
  /** The nameless customer on whose account its sales stand. */
  customerPk: number;
  cashReference: string | null;
  timeOpened: number;
  closing: Json<Closing> | null;
  lockCount?: number;
}

export interface Closing {
  time: number;
  floatEur: number;
  countedEur: number;
  note: string;
  sums: TillSums;
}

export interface SaleLine {
  title: string;
  amount: number;
  cents: Cents;
}

/** A sale, the payment of a reservation, or a refund, which has a negative payment and no items. */
export interface SaleRow {
  pk: number;
  id: string;
  tenantId: string;
  tillPk: number;
  bookingPk: number;
  /** The money is the ledger's to know. Free tickets have none. */
  paymentPk: number | null;
  method: TillMethod;
  /** As they were sold. */
  items: Json<SaleLine[]>;
  isReservation: Flag;
  isTakenBack: Flag;
  time: number;
}

export const tillsTable = tenantTable<TillRow>('tills');
export const salesTable = tenantTable<SaleRow>('till_sales');
