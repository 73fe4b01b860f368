import type { Bookable } from '#common/api/offers/bookables.ts';
import { describeConditions, type NameFinder } from '#common/domain/fee-labels.ts';
import { NO_PRICE, type FeeTable } from '#common/domain/fee-table.ts';
import { useFeeGroups } from '#desktop/renderer/components/fee-group-field.tsx';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';

export const useOffers = (): Bookable[] =>
  useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } }).data ?? [];

/** A clerk may not see every offer that a schedule lists. */
export function useNameFinder(): NameFinder {
  const [groups, offers] = [useFeeGroups(), useOffers()];
  return (id) =>
    groups.find((group) => group.id === id)?.name ??
    offers.find((offer) => offer.id === id)?.title ??
    'Anderes Buchungsobjekt';
}

export const nameRows = ({ rows }: FeeTable, findName: NameFinder): string[] =>
  rows.map(({ feeGroupIds }, index) => feeGroupIds.map(findName).join(', ') || (index > 0 ? 'Alle anderen' : 'Alle'));

export const nameColumns = ({ columns }: FeeTable, findName: NameFinder): string[] =>
  columns.map(
    (column, index) =>
      describeConditions({ feeGroupIds: [], ...column, ...NO_PRICE }, findName) || (index > 0 ? 'Sonst' : 'Preis'),
  );
