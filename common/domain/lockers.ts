import type { LockerRental } from '../api/booking/bookings.ts';

/** The one system that compartments are rented from. */
export const LOCKER_SYSTEM = 'pareva';

/** The last call for it failed, and none is running. */
export const needsStaff = ({ state, error }: LockerRental): boolean => error !== '' && state !== 'starting';
