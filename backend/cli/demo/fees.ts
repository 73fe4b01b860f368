import { saveFeeGroup } from '#backend/offers/fees/groups.ts';
import { saveFeeSchedule } from '#backend/offers/fees/schedules.ts';
import type { FeeRate } from '#common/api/offers/fees.ts';
import { newFeeComponent, plainRate } from '#common/domain/fee-rates.ts';
import { addMonths, firstOfMonth, localDateOf } from '#common/domain/time.ts';
import { offerTitled, type DemoTown } from './town.ts';

const HALLS = ['Sporthalle am Stadtpark', 'Hallendrittel A', 'Hallendrittel B', 'Hallendrittel C'];

const listHourlyRates = (feeGroupIds: string[], evening: number, day: number): FeeRate[] => [
  { ...plainRate(evening), feeGroupIds, startTime: '18:00' },
  { ...plainRate(day), feeGroupIds },
];

/** A draft that waits for the council, so that it can be tried and put in force. */
export async function addFeeDraft({ sport }: DemoTown): Promise<void> {
  const youth = await saveFeeGroup(sport, { name: 'Jugend', isClaimable: true });
  const clubs = await saveFeeGroup(sport, { name: 'Örtliche Vereine', isClaimable: true });
  const halls = await Promise.all(HALLS.map((title) => offerTitled(sport, title)));
  const rates = [
    ...listHourlyRates([youth.id], 4, 3),
    ...listHourlyRates([clubs.id], 10, 8),
    ...listHourlyRates([], 15, 12),
  ];
  await saveFeeSchedule(sport, {
    name: 'Entgeltordnung Sporthallen',
    validFrom: addMonths(firstOfMonth(localDateOf(Date.now())), 1),
    isDraft: true,
    bookableIds: halls.map(({ id }) => id),
    components: [{ ...newFeeComponent('Nutzungsentgelt', 'time', rates), countsHallUnits: true }],
    cancellationFees: [{ daysBefore: 7, percent: 50 }],
  });
}
