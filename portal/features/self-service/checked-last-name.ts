import { stored } from '#portal/storage.ts';

/** The name that just opened a booking's status, so that the cancellation form need not ask again. */
export const checkedLastName = stored<string>('sessionStorage', 'portal.lastName');
