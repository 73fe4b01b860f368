const readFees = (path: string): string => `CONVERT(JSON_VALUE(fees, '$.${path}') USING utf8mb4) COLLATE utf8mb4_bin`;

/**
 * The id of a booking's fee group, in SQL over `bookings`: the group that a schedule priced it for. Without a schedule it is
 * the booking's own, or else its customer's.
 */
export const FEE_GROUP_ID = `COALESCE(
  (SELECT COALESCE(${readFees('feeGroup.id')}, '') FROM booking_items
    WHERE bookingPk = pk AND ${readFees('scheduleId')} IS NOT NULL ORDER BY position LIMIT 1),
  feeGroupId,
  (SELECT customers.feeGroupId FROM customers WHERE customers.pk = customerPk))`;
