import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { useStored } from '#desktop/renderer/kit.ts';

/** Whether the list folds series. Requests start folded and the rest does not, and each choice is remembered apart. */
export function useFolding({ status }: BookingFilter): [boolean, (isFolded: boolean) => void] {
  const [choices, setChoices] = useStored('bookings.folding', { requests: true, others: false });
  const kind = status?.join() === 'requested' ? 'requests' : 'others';
  return [choices[kind], (isFolded) => setChoices({ ...choices, [kind]: isFolded })];
}
