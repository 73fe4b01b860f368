/** What a visitor's checkout must satisfy besides the limits of time and capacity. */

import { isOfferedTo } from '#backend/offers/bookables/audience.ts';
import { getBookable, unknownBookable, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import type { Person } from '#backend/platform/actors.ts';
import { Contact, type BookingAttachment } from '#common/api/booking/bookings.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import { formatEuros, formatPeriod } from '#common/domain/format.ts';
import { toCents, type Cents } from '#common/domain/money.ts';
import { requiredContactFields } from '#common/domain/required-fields.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { problemOfSchemaErrors } from '#common/validation/messages.ts';
import { basketField, type BasketLine } from '../basket.ts';
import { assertPostalAddress } from '../bookings/invoice-address.ts';
import type { BookingRecord } from '../records/record.ts';

export function assertBasketOffered(catalogue: Catalogue, lines: readonly BasketLine[], viewer: Person | null): void {
  const offers = lines.map(({ bookable }) => bookable);
  offers.forEach((offer, index) => {
    if (!isOfferedTo(offer, viewer, offers)) throw unknownBookable(basketField(index));
    if (!offer.isBookable)
      throw fieldProblem(
        basketField(index),
        `„${offer.title}“ kann zurzeit nicht gebucht werden.`,
        'checkout.notBookable',
      );
    const missing = offer.checkoutBookableIds.find(
      ({ bookableId, mandatory }) => mandatory && !offers.some(({ id }) => id === bookableId),
    );
    if (missing) {
      throw fieldProblem(
        'bookableItems',
        `Zu „${offer.title}“ muss „${getBookable(catalogue, missing.bookableId).title}“ mitgebucht werden.`,
      );
    }
  });
}

export function assertContactComplete(lines: readonly BasketLine[], input: Checkout): void {
  const requiredProperties = requiredContactFields(lines.map(({ bookable }) => bookable)).filter(
    (field) => !input[field],
  );
  if (requiredProperties.length > 0) {
    throw problemOfSchemaErrors(Contact, input, [
      { keyword: 'required', instancePath: '', params: { requiredProperties } },
    ]);
  }
}

/** The attachments that the visitor was shown, each with their answer. A required one has to be accepted. */
export function agreementsOf(lines: readonly BasketLine[], { attachmentStatus = [] }: Checkout): BookingAttachment[] {
  const shown = new Map(
    lines
      .flatMap(({ bookable }) => bookable.shownAttachments)
      .map((attachment) => [`${attachment.id} ${attachment.required}`, attachment]),
  );
  return [...shown.values()].map(({ id, title, type, url, required }) => {
    const accepted = attachmentStatus.some((status) => status.id === id && status.accepted);
    if (required && !accepted) throw fieldProblem('attachmentStatus', `Bitte stimmen Sie „${title}“ zu.`);
    return { title, type, url, accepted, timeCreated: Date.now() };
  });
}

/** `cents` is the whole order's total, since a series is billed together. */
export function assertInvoiceAddress(booking: BookingRecord, customer: CustomerRow, cents: Cents): void {
  if (booking.paymentProvider === 'invoice') assertPostalAddress(booking, customer, cents);
}

/** Between preview and order the office can change a price, and a date of a series can be taken or become free. */
export function assertExpectedPrice({ expectedPriceEur, recurringBooking }: Checkout, priceEur: number): void {
  if (expectedPriceEur === undefined || toCents(expectedPriceEur) === toCents(priceEur)) return;
  const change = `Die Buchung kostet jetzt ${formatEuros(priceEur)} statt ${formatEuros(expectedPriceEur)}.`;
  const what = recurringBooking ? 'die Termine' : 'die Zusammenfassung';
  throw new Problem('checkout.priceChanged', {
    detail: `${change} Es wurde nichts gebucht. Bitte prüfen Sie ${what} und buchen Sie dann noch einmal.`,
  });
}

/** Tickets name no time, and their event can be moved between preview and order. */
export function assertExpectedTime({ expectedTimeBegin }: Checkout, booking: BookingRecord): void {
  if (expectedTimeBegin === undefined || expectedTimeBegin === booking.timeBegin) return;
  throw new Problem('checkout.timeChanged', {
    detail: `Der neue Termin ist ${formatPeriod(booking)}. Es wurde nichts gebucht. Wenn er Ihnen passt, buchen Sie bitte noch einmal.`,
  });
}
