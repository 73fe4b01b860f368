import type { TenantContext } from '#backend/context.ts';
import { countOf } from '#backend/http/paging.ts';
import type { SetupState } from '#common/api/setup.ts';
import { catalogueOf } from '../bookables/catalogue.ts';
import { bookingsTable } from '../bookings/tables.ts';
import { askForExemption } from '../documents/exemption.ts';
import { getInstance } from '../instance/queries.ts';
import { hasMailServer, senderOf } from '../mail/sender.ts';
import { membersTable } from '../members/tables.ts';
import { listOfferedPaymentApps } from '../online-payments/choice.ts';

export async function setupStateOf({ db, services, tenant }: TenantContext): Promise<SetupState> {
  const { settings } = await getInstance(db);
  const offers = [...(await catalogueOf(db)).bookables.values()];
  return {
    hasMail: hasMailServer(services, senderOf(services, settings, tenant)),
    hasLegalLinks: Boolean(settings.legalNoticeUrl && settings.dataProtectionUrl),
    hasOffer: offers.length > 0,
    hasPublicOffer: offers.some(({ isPublic, isBookable }) => isPublic && isBookable),
    hasPaymentMethod: listOfferedPaymentApps({ tenant, viewer: null }).length > 0,
    lacksExemptionText: (await askForExemption(db, tenant)) !== null,
    hasColleague: (await countOf(db.from(membersTable))) > 1,
    hasBooking: (await db.from(bookingsTable).first('pk')) !== undefined,
  };
}
