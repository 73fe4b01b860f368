import { minBy } from 'es-toolkit';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { FeeComponent, FeeGroup, FeeRate, FeeSchedule } from '#common/api/offers/fees.ts';
import { nameFeeUnit, type NameFinder } from '#common/domain/fee-labels.ts';
import { countHallUnits, findSchedule, listOpenRates, priceUnits } from '#common/domain/fee-rates.ts';
import { toEuros } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import type { BookableRecord, Catalogue } from '../bookables/catalogue.ts';

export const findFeeGroup = ({ feeGroups }: Catalogue, id: string | null | undefined): FeeGroup | undefined =>
  feeGroups.find((group) => group.id === id);

/** `field` is where the request named it. */
export function getFeeGroup(catalogue: Catalogue, id: string, field = 'feeGroupId'): FeeGroup {
  const group = findFeeGroup(catalogue, id);
  if (!group) throw fieldProblem(field, 'Diese Tarifgruppe existiert nicht.', 'request.notFound');
  return group;
}

export function getFeeSchedule({ feeSchedules }: Catalogue, id: string): FeeSchedule {
  const schedule = feeSchedules.find((candidate) => candidate.id === id);
  if (!schedule) throw notFound('Diese Entgeltordnung existiert nicht.');
  return schedule;
}

/** Names the groups and offers of a rate for staff. */
export const findNamesIn =
  (catalogue: Catalogue): NameFinder =>
  (id) =>
    findFeeGroup(catalogue, id)?.name ?? catalogue.bookables.get(id)?.title;

/** A group that visitors cannot claim does not exist for them. */
export function getClaimableGroup(catalogue: Catalogue, id: string | undefined): FeeGroup {
  const group = findFeeGroup(catalogue, id);
  if (!group?.isClaimable)
    throw fieldProblem('feeGroupId', 'Diese Tarifgruppe können Sie nicht angeben.', 'request.notFound');
  return group;
}

/** Those for which an offer has rates of their own. */
export const listClaimableGroups = (
  { feeGroups }: Catalogue,
  { components }: FeeSchedule,
  bookableId: string,
): FeeGroup[] =>
  feeGroups.filter(
    ({ id, isClaimable }) =>
      isClaimable &&
      components.some(({ rates }) =>
        listOpenRates(rates, { bookableId, feeGroupId: id }).some(({ feeGroupIds }) => feeGroupIds.length > 0),
      ),
  );

/** The lowest gross price of the first unit that a visitor can choose today, for a card in the catalogue. */
export function findStartingFee(catalogue: Catalogue, bookable: BookableRecord): Offer['startingFee'] {
  const schedule = findSchedule(catalogue.feeSchedules, bookable.id, localDateOf(Date.now()));
  if (!schedule) return null;
  const [main, ...others] = schedule.components.filter(({ per, isDeposit }) => per !== 'reading' && !isDeposit);
  const groupIds = [null, ...listClaimableGroups(catalogue, schedule, bookable.id).map(({ id }) => id)];
  const listRates = ({ rates }: FeeComponent): FeeRate[] =>
    groupIds.flatMap((feeGroupId) => listOpenRates(rates, { bookableId: bookable.id, feeGroupId }));
  const hasOthers = others.flatMap(listRates).length > 0;
  const hallUnits = main?.countsHallUnits ? countHallUnits(bookable, catalogue.hierarchy) : 1;
  const prices = (main ? listRates(main) : []).map((rate) => ({ rate, cents: priceUnits(rate, 1, 1, hallUnits) }));
  const lowest = minBy(prices, ({ cents }) => cents);
  if (!main || !lowest) return { eur: 0, unit: '', isFrom: hasOthers, taxRate: 0 };
  const isPlain = lowest.rate.steps.length === 0 && !lowest.rate.minimumEur;
  return {
    eur: toEuros(Math.round(lowest.cents * (main.priceIsGross ? 1 : 1 + main.taxRate / 100))),
    unit: isPlain ? nameFeeUnit(main) : '',
    isFrom: hasOthers || !isPlain || prices.some(({ cents }) => cents !== lowest.cents),
    taxRate: main.taxRate,
  };
}
