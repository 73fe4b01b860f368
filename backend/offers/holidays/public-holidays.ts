import { LRUCache } from 'lru-cache';
import { forkChild } from '#backend/platform/child-process.ts';
import type { HolidayPeriod } from '#common/api/offers/holidays.ts';
import type { FederalState } from '#common/domain/federal-states.ts';
import { DAY_MS, MINUTE_MS } from '#common/domain/time.ts';

const byState = new LRUCache<FederalState, HolidayPeriod[]>({
  max: 16,
  ttl: DAY_MS,
  fetchMethod: (state) =>
    new Promise((resolve, reject) => {
      forkChild('offers/holidays/public-holidays.child.ts', [state], { timeout: MINUTE_MS })
        .once('message', (days) => resolve(days as HolidayPeriod[]))
        .once('close', (code) => reject(new Error(`Listing the public holidays of ${state} ended with ${code}`)))
        .on('error', reject);
    }),
});

/** It can take a second or two, so it is never called inside a transaction. */
export const publicHolidaysOf = async (state: FederalState | null): Promise<HolidayPeriod[]> =>
  state ? byState.forceFetch(state) : [];
