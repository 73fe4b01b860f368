/** An invoice without tax has to say why (§ 14 Abs. 4 Nr. 8 UStG). */

import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { buildZeroRate } from '#common/domain/e-invoice.ts';
import { taxRateOf } from '#common/domain/tax-rate.ts';
import type { Draft, Line } from './letter.ts';

/** Asks for the reason of 0 % where an offer is sold without tax and neither it nor the tenant gives one; else null. */
export async function askForExemption(db: TenantDb, { settings }: TenantRecord): Promise<string | null> {
  if (settings.taxExemptionText.trim()) return null;
  const untaxed = [...(await catalogueOf(db)).bookables.values()].find(
    (offer) =>
      !offer.taxExemptionText &&
      offer.priceCategories.some((category) => category.priceEur > 0 && taxRateOf(offer, category) === 0),
  );
  return untaxed
    ? `„${untaxed.title}“ wird mit 0 % Umsatzsteuer berechnet. Bitte nennen Sie den Grund; er muss auf der Rechnung stehen.`
    : null;
}

const lacksZeroRate = ({ taxRate, isDeposit, zeroRate }: Line): boolean => taxRate === 0 && !isDeposit && !zeroRate;

/** Gives each line at 0 % the reason of its offer, or else that of the tenant. A surcharge goes with its booking's untaxed offer. */
export async function addZeroRates({ db, tenant }: TenantContext, drafts: Draft[]): Promise<Draft[]> {
  if (!drafts.some(({ lines }) => lines.some(lacksZeroRate))) return drafts;
  const { bookables } = await catalogueOf(db);
  function addZeroRate(line: Line, _index: number, lines: readonly Line[]): Line {
    if (!lacksZeroRate(line)) return line;
    const main = line.offerId
      ? line
      : lines.find((other) => other.bookingId === line.bookingId && other.offerId && other.taxRate === 0);
    const offer = bookables.get(main?.offerId ?? '');
    const { zeroRateKind, taxExemptionText } = offer?.taxExemptionText ? offer : tenant.settings;
    return { ...line, zeroRate: buildZeroRate(zeroRateKind, taxExemptionText) };
  }
  return drafts.map((draft) => ({ ...draft, lines: draft.lines.map(addZeroRate) }));
}
