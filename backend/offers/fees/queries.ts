import type { FeeGroup, FeeSchedule } from '#common/api/offers/fees.ts';
import type { NameFinder } from '#common/domain/fee-labels.ts';
import { fieldProblem, notFound } from '#common/errors.ts';
import type { Catalogue } from '../bookables/catalogue.ts';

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
