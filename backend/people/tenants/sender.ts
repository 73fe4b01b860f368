import { pick } from 'es-toolkit';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { sharedRead } from '#backend/platform/db/shared-read.ts';
import { MAIL_ACCOUNT_FIELDS } from '#backend/platform/mail/account.ts';
import { hasMailServer, type Sender } from '#backend/platform/mail/sender.ts';
import type { Services } from '#backend/platform/services.ts';
import type { InstanceSettings } from '#common/api/people/instance.ts';
import { getInstance } from '../instance/queries.ts';
import { getTenant } from './queries.ts';

/** What a tenant has not set up comes from the instance. */
export function senderOf({ publicUrl }: Services, instance: InstanceSettings, tenant: TenantRecord | null): Sender {
  const ofInstance = {
    name: instance.noreplyDisplayName || instance.pageTitlePrefix || 'Belegwerk',
    contactLines: [instance.contactAddress, instance.contactUrl || publicUrl].filter(Boolean),
    template: instance.mailTemplate,
    account: instance.mailEnabled ? pick(instance, MAIL_ACCOUNT_FIELDS) : null,
    isTenantsAccount: false,
  };
  if (!tenant) return ofInstance;
  const { settings } = tenant;
  return {
    name: tenant.name,
    contactLines: [tenant.location, `${tenant.phone} · ${tenant.mail}`],
    replyTo: tenant.mail,
    template: settings.genericMailTemplate || ofInstance.template,
    account: settings.useInstanceMail ? ofInstance.account : pick(settings, MAIL_ACCOUNT_FIELDS),
    isTenantsAccount: !settings.useInstanceMail,
  };
}

/** The mails of a batch all ask at once. */
const readOrigin = sharedRead(async (db, tenantId) => ({
  tenant: tenantId ? await getTenant(db, tenantId) : null,
  instance: await getInstance(db),
}));

export async function findSender(services: Services, tenantId: string | null): Promise<Sender> {
  const { instance, tenant } = await readOrigin(services.db, tenantId ?? '');
  return senderOf(services, instance.settings, tenant);
}

/** Whether the tenant's mails, or without one those about accounts, reach anyone. */
export const canSendMail = (services: Services, instance: InstanceSettings, tenant: TenantRecord | null): boolean =>
  hasMailServer(services, senderOf(services, instance, tenant));

export const tenantCanSendMail = async ({ db, services, tenant }: TenantContext): Promise<boolean> =>
  canSendMail(services, (await getInstance(db)).settings, tenant);
