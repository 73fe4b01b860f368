import { formatDate } from './format.ts';

export const bookingStates = ['requested', 'confirmed', 'declined', 'cancelled'] as const;
export const cancellationCauses = ['customer', 'office', 'lapse'] as const;

export type BookingState = (typeof bookingStates)[number];
export type CancellationCause = (typeof cancellationCauses)[number];

export const stateLabels = {
  requested: 'ausstehend',
  confirmed: 'freigegeben',
  declined: 'abgelehnt',
  cancelled: 'storniert',
} as const satisfies Record<BookingState, string>;

/** `Option bis 14.01.2027` for a request that is held as one, else the state's label. */
export const describeState = ({ state, optionUntil }: { state: BookingState; optionUntil?: string | null }): string =>
  optionUntil ? `Option bis ${formatDate(optionUntil)}` : stateLabels[state];

/** One that is held for its online payment or its mailed link waits for the booker, and is no clerk's task. */
export const awaitsDecision = ({ state, holdUntil }: { state: BookingState; holdUntil: number | null }): boolean =>
  state === 'requested' && holdUntil === null;

/** Its booker has it in their calendar and would come, so even its deletion is mailed as a cancellation. */
export const isDeletionMailed = (
  booking: { state: BookingState; mail: string; timeEnd: number | null },
  now: number,
): boolean => booking.state === 'confirmed' && booking.mail !== '' && (booking.timeEnd ?? 0) > now;

/** The states in which a booking takes capacity. */
export const occupyingStates: readonly BookingState[] = ['requested', 'confirmed'];

export const occupies = (state: BookingState): boolean => occupyingStates.includes(state);

export const canCommit = (state: BookingState): boolean => state !== 'confirmed';

export const canReject = (state: BookingState): boolean => occupies(state);

/** A released booking is cancelled, a request is declined. */
export const stateAfterRejection = (state: BookingState): BookingState =>
  state === 'confirmed' ? 'cancelled' : 'declined';

export interface StateFlags {
  isCommitted: boolean;
  isRejected: boolean;
}

export const flagsOf = (state: BookingState): StateFlags => ({
  isCommitted: state === 'confirmed' || state === 'cancelled',
  isRejected: !occupies(state),
});

export function stateOfFlags({ isCommitted, isRejected }: StateFlags): BookingState {
  if (isRejected) return isCommitted ? 'cancelled' : 'declined';
  return isCommitted ? 'confirmed' : 'requested';
}
