/** The fees of one offer as one visitor meets them. */

import { omit, pick } from 'es-toolkit';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { getOffer } from '#backend/offers/catalogue/queries.ts';
import { findFeeGroup, getClaimableGroup, listClaimableGroups } from '#backend/offers/fees/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { OfferFeesQuery } from '#common/api/booking/fees.ts';
import type { OfferFees } from '#common/api/offers/fees.ts';
import { countHallUnits, findSchedule, listOpenRates } from '#common/domain/fee-rates.ts';
import { localDateOf } from '#common/domain/time.ts';
import { findFeeGroupId } from '../prices.ts';
import { draftBooking } from '../records/record.ts';

export async function presentOfferFees(
  { db, tenant, viewer }: TenantContext,
  id: string,
  { date = localDateOf(Date.now()), ...query }: OfferFeesQuery,
): Promise<OfferFees> {
  const catalogue = await catalogueOf(db);
  const offer = getOffer(catalogue, id, viewer);
  const schedule = findSchedule(catalogue.feeSchedules, offer.id, date);
  const draft = draftBooking(tenant.id, { assignedUserPk: viewer?.pk ?? null });
  const customerId = query.customerId === 'self' ? null : query.customerId;
  const ownId = await findFeeGroupId(db, catalogue, draft, { contact: draft, account: viewer, customerId });
  const isClaim = query.feeGroupId !== undefined && query.feeGroupId !== ownId;
  const group = isClaim ? getClaimableGroup(catalogue, query.feeGroupId) : findFeeGroup(catalogue, ownId);

  const components = schedule?.components.map((component) => ({
    ...omit(component, ['budgetAccount', 'costCentre']),
    // These rates all hold for this offer and group, and the other offers that they name may be hidden ones.
    rates: listOpenRates(component.rates, { bookableId: offer.id, feeGroupId: group?.id ?? null }).map((rate) => ({
      ...rate,
      feeGroupIds: [],
      bookableIds: [],
    })),
  }));
  return {
    schedule:
      schedule && components
        ? {
            ...pick(schedule, ['name', 'validFrom', 'cancellationFees']),
            components: components.filter(({ rates }) => rates.length > 0),
          }
        : null,
    hallUnits: countHallUnits(offer, catalogue.hierarchy),
    feeGroup: group ? pick(group, ['id', 'name']) : null,
    claimableGroups: schedule
      ? listClaimableGroups(catalogue, schedule, offer.id).map((one) => pick(one, ['id', 'name']))
      : [],
  };
}
