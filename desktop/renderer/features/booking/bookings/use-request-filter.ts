import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { useCapability } from '#desktop/renderer/kit.ts';

/** The requests that wait for a clerk. An option waits for its booker. */
export const useRequestFilter = (): BookingFilter => ({
  status: ['requested'],
  ...(useCapability('lettings') && { isOption: false }),
});
