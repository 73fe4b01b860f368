/** An invoice without tax has to say why (§ 14 Abs. 4 Nr. 8 UStG). */

import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { taxRateOf } from '#common/domain/tax-rate.ts';

/** Asks for the reason of 0 % where an offer is sold without tax and the tenant has given none; else null. */
export async function askForExemption(db: TenantDb, { settings }: TenantRecord): Promise<string | null> {
  if (settings.taxExemptionText.trim()) return null;
  const untaxed = [...(await catalogueOf(db)).bookables.values()].find((offer) =>
    offer.priceCategories.some((category) => category.priceEur > 0 && taxRateOf(offer, category) === 0),
  );
  return untaxed
    ? `„${untaxed.title}“ wird mit 0 % Umsatzsteuer berechnet. Bitte nennen Sie den Grund; er muss auf der Rechnung stehen.`
    : null;
}
