import { askForExemption } from '#backend/accounting/documents/exemption.ts';
import { listOfferedPaymentApps } from '#backend/accounting/online-payments/choice.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { getInstance } from '#backend/people/instance/queries.ts';
import { membersTable } from '#backend/people/members/tables.ts';
import { canSendMail } from '#backend/people/tenants/sender.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import type { SetupState } from '#common/api/office/setup.ts';

export async function setupStateOf({ db, services, tenant }: TenantContext): Promise<SetupState> {
  const { settings } = await getInstance(db);
  const offers = [...(await catalogueOf(db)).bookables.values()];
  return {
    hasMail: canSendMail(services, settings, tenant),
    hasLegalLinks: Boolean(settings.legalNoticeUrl && settings.dataProtectionUrl),
    hasOffer: offers.length > 0,
    hasPublicOffer: offers.some(({ isPublic, isBookable }) => isPublic && isBookable),
    hasPaymentMethod: listOfferedPaymentApps({ tenant, viewer: null }).length > 0,
    lacksExemptionText: (await askForExemption(db, tenant)) !== null,
    hasColleague: (await countOf(db.from(membersTable))) > 1,
    hasBooking: (await db.from(bookingsTable).first('pk')) !== undefined,
  };
}
