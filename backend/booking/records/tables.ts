import { tenantTable, type Flag, type Json } from '#backend/platform/db/table.ts';
import type { BookableSnapshot, BookingAttachment, Contact, LockerRental } from '#common/api/booking/bookings.ts';
import type { UsedCoupon } from '#common/api/booking/coupons.ts';
import type { Billing } from '#common/domain/billing.ts';
import type { BookingState, CancellationCause } from '#common/domain/booking-state.ts';
import type { DayPart } from '#common/domain/day-parts.ts';
import type { Cents } from '#common/domain/money.ts';
import type { PaymentMethod, PaymentProvider } from '#common/domain/payment-methods.ts';
import type { PriceLine, TaxSum } from '#common/domain/pricing.ts';
import type { AnswerRecord } from './answers.ts';
import type { ItemFees } from './price-lines.ts';

/** The columns that a `BookingRecord` holds just as they are. */
export interface BookingColumns extends Contact {
  pk: number;
  /** The booking number. */
  id: string;
  tenantId: string;
  state: BookingState;
  cancellationCause: CancellationCause | null;
  rejectionReason: string;
  /** What its booker owes for cancelling it. */
  cancellationFeeCents: Cents;
  /** Null follows the customer. */
  feeGroupId: string | null;
  timeCreated: number;
  timeBegin: number | null;
  timeEnd: number | null;
  /** Copies from the ledger: what settles its price or waits as its credit, and how much of that is a write-off or waiver. */
  paidCents: Cents;
  forgivenCents: Cents;
  paymentProvider: PaymentProvider | null;
  paymentMethod: PaymentMethod | null;
  /** Null follows the customer; see `billingOf`. */
  billing: Billing | null;
  /** When it lapses, while it waits for the online payment begun at checkout or, if unproved, for its mailed link. */
  holdUntil: number | null;
  customerPk: number;
  /** The booker, where they have an account. */
  assignedUserPk: number | null;
  /** Who entered it. */
  ownerPk: number | null;
  /** For staff alone. */
  internalNote: string;
  color: string;
  /** The series that it is a date of. */
  recurringBookingId: string | null;
  /** Its column on the kanban board: a state, the archive, or null for the backlog. */
  workflowStateId: string | null;
  workflowSince: number | null;
  /** The highest is on top of its column. */
  workflowRank: number;
  version: number;
}

export interface BookingRow extends BookingColumns {
  priceCents: Cents;
  taxCents: Cents;
  taxes: Json<TaxSum[]>;
  isPriceManual: Flag;
  isUnproved: Flag;
  isProved: Flag;
  isFeeGroupClaimed: Flag;
  isErased: Flag;
  coupon: Json<UsedCoupon> | null;
  attachments: Json<BookingAttachment[]>;
  lockerInfo: Json<LockerRental[]>;
  answers: Json<AnswerRecord[]> | null;
  /** See `item-types.ts`. */
  itemTypes: number;
  /** Computed by the database. */
  isLong?: Flag;
  isPayed?: Flag;
  /** Computed by the database: what the customer owes, or below 0 is owed. */
  balanceCents?: Cents;
  lockCount?: number;
}

/** Copies of what the list sorts by, so that one index gives a room's bookings in any order. */
export interface SortKeys {
  sortCreated: number;
  sortBegin: number | null;
  sortEnd: number | null;
  sortPrice: Cents;
  sortName: string;
}

export interface BookingItemRow extends PriceLine, SortKeys {
  bookingPk: number;
  position: number;
  tenantId: string;
  bookableId: string;
  /** These two are the snapshot's, for those who need no more of it. */
  title: string;
  eventId: string | null;
  amount: number;
  isStock: Flag;
  snapshot: Json<BookableSnapshot>;
  fees: Json<ItemFees> | null;
  regularCents: Cents | null;
}

/** What a booking adds to the reports with one offer, on one day and budget account. `writeUses` keeps these copies. */
export interface UseRow extends DayPart {
  tenantId: string;
  bookingPk: number;
  position: number;
  bookableId: string;
  customerPk: number;
  /** The group that a schedule priced it for, empty for none. Null follows the customer. */
  feeGroupId: string | null;
  budgetAccount: string;
  /** Only rooms and halls have minutes: those of this day, times the amount. */
  minutes: number;
  returnedMinutes: number;
  /** 1 in one row of a booking that its booker has given back. */
  returnedTimes: number;
  incomeCents: Cents;
  waivedCents: Cents;
  /** Computed by the database. It stands for the offer and the account, and is shorter than their texts. */
  offerKey?: number;
  /** Computed by the database: what a report adds up, as one text. `office/reports/sums.ts` reads it. */
  figures?: string;
}

export const bookingsTable = tenantTable<BookingRow>('bookings');
export const bookingItemsTable = tenantTable<BookingItemRow>('booking_items');
export const usesTable = tenantTable<UseRow>('booking_uses');
