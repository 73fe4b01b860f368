import type { Knex } from 'knex';
import { BINARY } from './sql.ts';

export const deskAndTreasury = [
  `ALTER TABLE bookings DROP INDEX bySeriesState,
    ADD INDEX bySeriesState (tenantId, state, recurringBookingId, timeBegin, holdUntil, timeEnd)`,
];

export const figuresAndSealing = [
  `ALTER TABLE booking_uses ADD COLUMN figures VARCHAR(600) ${BINARY} AS (CONCAT_WS(',', offerKey, customerPk,
    COALESCE(JSON_QUOTE(feeGroupId), 'null'), fromMinute, untilMinute, minutes, returnedMinutes, returnedTimes, incomeCents,
    waivedCents)) STORED`,
  async (knex: Knex): Promise<void> => {
    if (await knex.schema.hasColumn('bank_entries', 'name'))
      await knex.raw(
        'ALTER TABLE bank_entries CHANGE name sealedName TEXT NOT NULL, CHANGE purpose sealedPurpose MEDIUMTEXT NOT NULL',
      );
  },
];
