/** What outlasts a reload or a detour to the sign-in page. It is gone when the tab is closed or the user signs out. */

import type { Contact } from '#common/api/bookings.ts';
import type { CheckedOut } from '#common/api/checkout.ts';
import { stored } from '#portal/storage.ts';

export const keptContact = stored<Partial<Contact>>('sessionStorage', 'portal.contact');

export const keptOrder = stored<CheckedOut>('sessionStorage', 'portal.order');
