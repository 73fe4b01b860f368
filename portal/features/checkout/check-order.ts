import { Contact } from '#common/api/booking/bookings.ts';
import type { Checkout } from '#common/api/booking/checkout.ts';
import type { Attachment } from '#common/api/offers/bookables.ts';
import { CONFIRM_CONFLICTS } from '#common/domain/recurrence.ts';
import { problemOf, type FieldErrors } from '#common/errors.ts';
import { checkForm, type FormCheck } from '#common/validation/form.ts';
import { keptTry } from '../orders/kept.ts';
import type { Quote } from '../orders/use-quote.ts';
import type { RecurrenceChoice } from '../series/use-recurrence.ts';
import { checkAnswers, type Answering } from './use-answers.ts';
import type { Coupon } from './use-coupon.ts';
import type { Party } from './use-party.ts';

interface Order {
  /** Null until a time is chosen. */
  choice: Checkout | null;
  recurrence: RecurrenceChoice | null;
  quote: Quote;
  coupon: Coupon;
  party: Party;
  contact: Contact;
  required: (keyof Contact)[];
  answering: Answering;
  agreements: Attachment[];
  accepted: string[];
  /** Undefined where the one that was chosen is no longer offered. */
  paymentProvider: string | undefined;
}

const FIELD_ORDER = ['name', 'mail', 'company', 'phone', 'street', 'zipCode', 'location', 'comment'] as const;

export const agreementField = ({ id }: Attachment): string => `agreement-${id}`;

/** Nobody is bound to a price that they have not seen, so an order needs the quote for exactly this choice. */
function choiceFault({ choice, quote }: Order): string | undefined {
  if (!choice) return 'Bitte wählen Sie einen Termin.';
  if (quote.error) return problemOf(quote.error).detail;
  return quote.booking && !quote.isPlaceholderData ? undefined : 'Der Preis wird noch berechnet.';
}

function recurrenceFaults({ recurrence, quote }: Order): FieldErrors {
  if (recurrence?.endFault) return { repeatUntil: recurrence.endFault };
  const hasConflicts = quote.booking?.series?.skippedDates.some(({ isConflict }) => isConflict);
  return hasConflicts && !recurrence?.rule?.isAvailableOnly ? { isAvailableOnly: CONFIRM_CONFLICTS } : {};
}

/** An order whose answer was lost is in the way of its own quote. Only sending it again tells whether it arrived. */
export function unansweredTryFor(choice: Checkout | null, { error }: Quote): Checkout | null {
  const sent = keptTry.read()?.body;
  if (!choice || !sent || !error) return null;
  if (problemOf(error).status !== 409 && problemOf(error).code !== 'waitingList.gone') return null;
  const keyOf = (order: Checkout): string =>
    JSON.stringify([order.bookableItems, order.timeBegin, order.timeEnd, order.recurringBooking?.repeatUntil]);
  return keyOf(choice) === keyOf(sent) ? sent : null;
}

/** Everything that is still wrong, in the order of the page; or else the request to send. */
export function checkOrder(order: Order): FormCheck<Checkout> {
  const { choice, coupon, party, required, agreements, accepted, paymentProvider } = order;
  const contact = { ...order.contact, company: party.company ?? order.contact.company };
  const priceEur = (order.quote.booking?.series ?? order.quote.booking)?.priceEur;
  const checked = checkForm(Contact, contact);
  const fault = order.recurrence?.endFault ? undefined : choiceFault(order);
  const errors: FieldErrors = fault ? { choice: fault } : recurrenceFaults(order);
  if (party.isLoading) errors.party = 'Ihre Kundendaten werden noch geladen.';
  if (party.clubs.length > 0 && !party.value) errors.party = 'Bitte wählen Sie, für wen Sie buchen.';
  for (const name of FIELD_ORDER) {
    const isMissing = required.includes(name) && contact[name].trim() === '';
    const message = isMissing ? (name === 'mail' ? 'E-Mail ist erforderlich' : 'Pflichtfeld') : checked.errors?.[name];
    if (message) errors[name] = message;
  }
  const { answers, faults } = checkAnswers(order.answering);
  Object.assign(errors, faults);
  if (!paymentProvider && priceEur !== 0) errors.paymentProvider = 'Bitte wählen Sie eine Zahlungsart.';
  for (const agreement of agreements) {
    if (agreement.required && !accepted.includes(agreement.id)) {
      errors[agreementField(agreement)] = `Bitte stimmen Sie „${agreement.title}“ zu.`;
    }
  }
  // Who has typed a code expects its discount.
  if (!fault && coupon.typed.trim() && !coupon.applied) {
    errors.couponCode = coupon.fault ?? 'Bitte lösen Sie den Gutschein ein oder leeren Sie das Feld.';
  }
  if (!choice || Object.keys(errors).length > 0) return { errors };

  const attachmentStatus = agreements.map(({ id }) => ({ id, accepted: accepted.includes(id) }));
  return {
    value: {
      ...choice,
      recurringBooking: order.recurrence?.rule ?? undefined,
      ...checked.value,
      answers,
      attachmentStatus,
      paymentProvider,
      couponCode: coupon.applied,
      expectedPriceEur: priceEur,
      expectedTimeBegin: choice.timeBegin ? undefined : (order.quote.booking?.timeBegin ?? undefined),
    },
  };
}
