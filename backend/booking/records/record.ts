import { sum, uniq } from 'es-toolkit';
import type { BookingAttachment, Contact, LockerRental } from '#common/api/booking/bookings.ts';
import type { UsedCoupon } from '#common/api/booking/coupons.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { ALWAYS, type Usage } from '#common/domain/capacity.ts';
import { isDocument } from '#common/domain/documents.ts';
import { formatItem } from '#common/domain/format.ts';
import { intervalOf } from '#common/domain/intervals.ts';
import type { Cents } from '#common/domain/money.ts';
import { balanceCentsOf } from '#common/domain/open-items.ts';
import { withTotal } from '#common/domain/pricing.ts';
import type { AnswerRecord } from './answers.ts';
import { listChargedParts, withAmounts, type ItemRecord } from './price-lines.ts';
import type { BookingColumns } from './tables.ts';

export type { ItemRecord };

/** A booking as commands work with it. Its price is that of its items. */
export interface BookingRecord extends BookingColumns {
  items: ItemRecord[];
  isPriceManual: boolean;
  /** A guest made it, and has yet to use the link that was mailed to the address they typed. */
  isUnproved: boolean;
  /** Its guest has used that link, or a clerk has vouched for them. Most guests are never asked, and are neither. */
  isProved: boolean;
  /** Its visitor says that they belong to its fee group, so it waits for a clerk. */
  isFeeGroupClaimed: boolean;
  /** Its person has been taken out of it. */
  isErased: boolean;
  coupon: UsedCoupon | null;
  /** The agreements that the booker accepted, and the documents issued for it. */
  attachments: BookingAttachment[];
  lockerInfo: LockerRental[];
  answers: AnswerRecord[];
}

export const contactFields = [
  'name',
  'company',
  'mail',
  'phone',
  'street',
  'zipCode',
  'location',
  'comment',
] as const satisfies (keyof Contact)[];

/** A booking that is not stored yet: it has no key and no number. */
export const draftBooking = (tenantId: string, fields: Partial<BookingRecord>): BookingRecord => ({
  pk: 0,
  id: '',
  tenantId,
  state: 'requested',
  cancellationCause: null,
  rejectionReason: '',
  timeCreated: Date.now(),
  timeBegin: null,
  timeEnd: null,
  items: [],
  isPriceManual: false,
  isUnproved: false,
  isProved: false,
  feeGroupId: null,
  isFeeGroupClaimed: false,
  cancellationFeeCents: 0,
  isErased: false,
  coupon: null,
  paidCents: 0,
  forgivenCents: 0,
  paymentProvider: null,
  paymentMethod: null,
  billing: null,
  holdUntil: null,
  lockerInfo: [],
  answers: [],
  customerPk: 0,
  assignedUserPk: null,
  ownerPk: null,
  name: '',
  company: '',
  mail: '',
  phone: '',
  street: '',
  zipCode: '',
  location: '',
  comment: '',
  internalNote: '',
  color: '',
  recurringBookingId: null,
  workflowStateId: null,
  workflowSince: null,
  workflowRank: 0,
  attachments: [],
  version: 0,
  ...fields,
});

export const priceCentsOf = ({ items }: Pick<BookingRecord, 'items'>): Cents =>
  sum(items.map((item) => item.grossCents));

/** A total of 0 is paid. */
export const isPaid = (booking: BookingRecord): boolean => booking.paidCents >= priceCentsOf(booking);

/** What is left to pay, or below 0 to give back. A request can be paid in advance. */
export const balanceOf = (booking: BookingRecord): Cents =>
  balanceCentsOf(booking.state, priceCentsOf(booking), booking.paidCents);

/** The booking at a price that is not its list price, spread over its lines. Deposits stay. */
export function withManualPrice(booking: BookingRecord, priceCents: Cents): BookingRecord {
  if (priceCents === priceCentsOf(booking)) return booking;
  const items = withAmounts(booking, withTotal(listChargedParts(booking), priceCents));
  return { ...booking, items, isPriceManual: true };
}

/** An item of stock whose offer is let by time now. In a booking without times it stays taken for good. */
export const heldByTime = (booking: BookingRecord, item: ItemRecord): ItemRecord =>
  intervalOf(booking) ? { ...item, isStock: false } : item;

/** What a booking occupies in its present state. */
export function usagesOf(booking: BookingRecord): Usage[] {
  if (!occupies(booking.state)) return [];
  const period = intervalOf(booking) ?? ALWAYS;
  return booking.items.map(({ bookableId, amount, isStock }) => ({
    bookableId,
    amount,
    ...(isStock ? ALWAYS : period),
  }));
}

/** That of the first item, and of each event that it holds a ticket for. */
export function describePlaces({ items }: BookingRecord): string {
  const leading = items.filter(({ snapshot }, index) => index === 0 || snapshot.eventId);
  return uniq(leading.map(({ snapshot }) => snapshot.location).filter(Boolean)).join('; ');
}

/** `Sporthalle, 2 × Beamer` */
export const describeItems = (
  { items }: { items: { amount: number; snapshot: { title: string } }[] },
  separator = ', ',
): string => items.map(({ amount, snapshot }) => formatItem(amount, snapshot.title)).join(separator);

export const hasDocuments = ({ attachments }: BookingRecord): boolean => attachments.some(isDocument);

/** What has been paid beyond what a booking still costs. */
export const refundCentsOf = (booking: BookingRecord): Cents => Math.max(0, -balanceOf(booking));
