import { pick } from 'es-toolkit';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import type { InstanceSettings } from '#common/api/people/instance.ts';
import type { MailAccount } from '#common/api/platform/mail.ts';
import type { Services } from '../services.ts';
import { MAIL_ACCOUNT_FIELDS } from './account.ts';

/** Who a mail is from, how it looks and which way it takes. */
export interface Sender {
  name: string;
  contactLines: string[];
  replyTo?: string;
  /** Empty for the built-in one. */
  template: string;
  /** With sealed secrets. Null for the operator's own way: `SMTP_URL`, or files. */
  account: MailAccount | null;
  /** A tenant has entered the account, so its server must lie outside our network. */
  isTenantsAccount: boolean;
}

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

/** Without a server, a mail is only written to a file. */
export const hasMailServer = ({ settings }: Services, { account }: Sender): boolean =>
  Boolean(account ?? settings.smtpUrl);
