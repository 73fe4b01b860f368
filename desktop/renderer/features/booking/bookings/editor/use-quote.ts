import { pick } from 'es-toolkit';
import { useWatch, type Control } from 'react-hook-form';
import * as Type from 'typebox';
import { BookingInput, type Booking, type SavedBooking } from '#common/api/booking/bookings.ts';
import { problemOf, type ProblemDocument } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { useApi, useCapability, useDebounced, useTenantId } from '#desktop/renderer/kit.ts';
import { automaticPrice } from './values.ts';

/** What decides price, warnings and conflicts. */
const QUOTED: (keyof BookingInput)[] = [
  'id',
  'bookableItems',
  'timeBegin',
  'timeEnd',
  'assignedUserId',
  'couponCode',
  'customerId',
  'feeGroupId',
  'isRejected',
];

const Identity = Type.Pick(BookingInput, ['mail', 'company', 'name']);

/** Unless a customer is picked, these find one and so its fee group. An address that is half typed finds nobody. */
const identifyCustomer = (values: BookingInput): Partial<BookingInput> | undefined =>
  !values.customerId && (values.mail || values.assignedUserId)
    ? checkForm(Identity, pick(values, ['mail', 'company', 'name'])).value
    : undefined;

export interface Quote {
  /** The booking at the server's own price. Undefined until the form says enough. */
  booking: SavedBooking | undefined;
  /** Why it could not be saved as it stands. */
  problem: ProblemDocument | undefined;
  /** False while `booking` is still the answer to what was typed before. */
  isCurrent: boolean;
}

/** Asks the server what saving would give, while the form is being filled in. */
export function useQuote(control: Control<BookingInput>, stored: Booking | undefined, isPaused: boolean): Quote {
  const values = useWatch({ control }) as BookingInput;
  // A series is asked for with its conflicts accepted, so that the answer lists them date by date.
  const recurringBooking = values.recurringBooking && { ...values.recurringBooking, isAvailableOnly: true };
  const identity = useCapability('fees') ? identifyCustomer(values) : undefined;
  const quoted = { ...pick(values, QUOTED), ...identity, recurringBooking, priceEur: automaticPrice(stored) };
  const { value, errors } = checkForm(BookingInput, quoted);
  const isHalfAPeriod = (values.timeBegin == null) !== (values.timeEnd == null);
  const typed = errors || isHalfAPeriod ? '' : JSON.stringify(value);
  const text = useDebounced(typed);
  const body = JSON.parse(text || '{}') as BookingInput;
  const address = { params: { tenantId: useTenantId() }, query: { simulate: true } };

  const quote = useApi(
    'PUT /api/{tenantId}/bookings',
    { ...address, body },
    { enabled: text !== '' && !isPaused, keepPrevious: true },
  );
  const problem = text && quote.error ? problemOf(quote.error) : undefined;
  // A rejected booking takes no capacity, so this tells the price of a time that is taken.
  const isConflict = problem?.code === 'booking.conflict';
  const price = useApi(
    'PUT /api/{tenantId}/bookings',
    { ...address, body: { ...body, isRejected: true } },
    { enabled: isConflict && !isPaused },
  );

  const isCurrent = typed === text && !quote.isPlaceholderData;
  if (problem) return { booking: isConflict ? price.data : undefined, problem, isCurrent };
  return { booking: text ? quote.data : undefined, problem, isCurrent };
}

/** Other bookings are in the way, or something is on a date of the series. */
export const meetsBookings = ({ booking, problem }: Quote): boolean =>
  problem
    ? (problem.conflicts?.some(({ block }) => !block) ?? false)
    : (booking?.series?.skippedDates.some(({ cause }) => cause === 'taken') ?? false);
