import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { OfferFeesQuery } from '#common/api/booking/fees.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { OfferFees } from '#common/api/offers/fees.ts';
import { localDateOf } from '#common/domain/time.ts';
import { api } from '#portal/api.ts';
import { useKeptTerm } from '../orders/kept.ts';

export interface Fees {
  /** What applies to this visitor with their claim. Undefined until it has loaded. */
  terms: OfferFees | undefined;
  /** The group that the office has given their customer. */
  ownGroup: OfferFees['feeGroup'];
  claimableGroups: OfferFees['claimableGroups'];
  claimedId: string | undefined;
  claim: (id: string | undefined) => void;
}

/** The claim stays from an offer's page to its checkout, and counts only while the office still allows it. */
export function useFees({ id, tenantId }: Offer, timeBegin: number | undefined, customerId?: string): Fees {
  const date = timeBegin === undefined ? undefined : localDateOf(timeBegin);
  const ask = (query: OfferFeesQuery): { queryKey: unknown[]; queryFn: () => Promise<OfferFees> } => ({
    queryKey: ['checkout', 'fees', id, query],
    queryFn: () => api('GET /api/{tenantId}/bookables/{id}/fees', { params: { tenantId, id }, query }),
  });
  const [keptId, claim] = useKeptTerm(id, 'feeGroupId');
  const own = useQuery({ ...ask({ date, customerId }), placeholderData: keepPreviousData }).data;
  const claimableGroups = own?.claimableGroups.filter((group) => group.id !== own.feeGroup?.id) ?? [];
  const claimedId = claimableGroups.find((group) => group.id === keptId)?.id;
  const terms = useQuery({
    ...ask({ date, customerId, feeGroupId: claimedId }),
    placeholderData: keepPreviousData,
  }).data;
  return { terms, ownGroup: own?.feeGroup ?? null, claimableGroups, claimedId, claim };
}
