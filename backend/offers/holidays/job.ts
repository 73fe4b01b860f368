import { toJson } from '#backend/platform/db/table.ts';
import type { TimedJob } from '#backend/platform/jobs/timed.ts';
import { DAY_MS } from '#common/domain/time.ts';
import { lockStamp, renewCatalogue } from '../stamp.ts';
import { publicHolidaysOf } from './public-holidays.ts';
import { holidaysTable } from './tables.ts';

const KEPT_MS = 30 * DAY_MS;

/** The years move on, and an update of the library can bring a new law. */
export const renewPublicHolidays: TimedJob = {
  name: 'public holidays',
  everyMs: DAY_MS,
  async run({ db }) {
    const old = await db
      .acrossTenants(holidaysTable)
      .where('timeComputed', '<', Date.now() - KEPT_MS)
      .first('tenantId', 'federalState');
    if (!old) return false;
    const { tenantId, federalState } = old;
    const publicHolidays = toJson(await publicHolidaysOf(federalState));
    await db.transaction(async (transaction) => {
      const tenantDb = transaction.forTenant(tenantId);
      await lockStamp(tenantDb);
      await tenantDb.from(holidaysTable).where({ federalState }).update({ publicHolidays, timeComputed: Date.now() });
      await renewCatalogue(tenantDb);
    });
    return true;
  },
};
