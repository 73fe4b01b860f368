/** Lets the guest who made an order come back to it. A booking number alone is read out on the phone, and proves nothing. */

import type { TenantContext } from '#backend/platform/context.ts';
import type { Services } from '#backend/platform/services.ts';
import { digestOf, digestWithKey } from '#backend/platform/tokens.ts';
import { isBooker } from './booker.ts';
import { mustExist } from './queries.ts';
import type { BookingRecord } from './record.ts';

/** It is bound to the mail address, and so ends when the booking is passed on or erased. */
export const signOrderKey = ({ settings }: Services, { id, mail }: BookingRecord): string =>
  digestWithKey(settings.secretKey, 'order', id, mail);

export const holdsOrderKey = ({ services, viewer }: TenantContext, booking: BookingRecord, key = ''): boolean =>
  isBooker(viewer, booking) || digestOf(key) === digestOf(signOrderKey(services, booking));

/** A wrong key gets the same answer as an unknown number. */
export function assertOrderKey(context: TenantContext, booking: BookingRecord, key?: string): void {
  mustExist(holdsOrderKey(context, booking, key) ? booking : undefined);
}
