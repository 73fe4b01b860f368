export const deskAndTreasury = [
  `ALTER TABLE bookings DROP INDEX bySeriesState,
    ADD INDEX bySeriesState (tenantId, state, recurringBookingId, timeBegin, holdUntil, timeEnd)`,
];
