import { stored } from '#portal/storage.ts';

/** The address that was just signed up with. It stays out of the URL, and so out of logs and the history. */
export const pendingAddress = stored<string>('sessionStorage', 'portal.signedUpAs');
