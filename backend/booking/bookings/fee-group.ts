const GROUP_OF_ITEM = "CONVERT(JSON_VALUE(fees, '$.feeGroup.id') USING utf8mb4) COLLATE utf8mb4_bin";

/** Searching the text spares parsing it twice. Within a value its quotes would be escaped. */
const HAS_SCHEDULE = `INSTR(CAST(fees AS BINARY), '"scheduleId":"')`;

/**
 * The id of a booking's fee group, in SQL over `bookings`: the group that a schedule priced it for. Without a schedule it is
 * the booking's own, or else its customer's.
 */
export const FEE_GROUP_ID = `COALESCE(
  (SELECT COALESCE(${GROUP_OF_ITEM}, '') FROM booking_items
    WHERE bookingPk = pk AND ${HAS_SCHEDULE} ORDER BY position LIMIT 1),
  feeGroupId,
  (SELECT customers.feeGroupId FROM customers WHERE customers.pk = customerPk))`;
