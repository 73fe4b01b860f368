import type { LockerRental } from '../api/bookings.ts';

/** The last call for it failed, and none is running. */
export const needsStaff = ({ state, error }: LockerRental): boolean => error !== '' && state !== 'starting';
