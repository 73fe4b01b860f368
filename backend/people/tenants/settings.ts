import { pick } from 'es-toolkit';
import { assertSecretStaysPut } from '#backend/platform/kept-secret.ts';
import { assertMailPasswordStaysPut, mailAccountSecrets } from '#backend/platform/mail/account.ts';
import { masked, type Secrets } from '#backend/platform/secrets.ts';
import { TenantSettings, type Application, type PaymentApp } from '#common/api/people/tenants.ts';
import { defined } from '#common/defined.ts';
import { paymentProviderLabels } from '#common/domain/payment-methods.ts';

const APPLICATION_SECRETS = ['paymentSecret', 'password'] as const;

const SETTING_NAMES = Object.keys(TenantSettings.properties) as (keyof TenantSettings)[];

/** Lays a save over the stored settings. Every application is always in the list; one left out of a saved list is off. */
export function mergeSettings(
  secrets: Secrets,
  stored: TenantSettings,
  input: Partial<TenantSettings>,
): TenantSettings {
  assertMailPasswordStaysPut(stored, input);
  const mergeApplication = (application: Application): Application => {
    const saved = input.applications?.find(({ id }) => id === application.id) ?? { active: false };
    const path = `applications.${input.applications?.findIndex(({ id }) => id === application.id)}.`;
    assertSecretStaysPut<Application>(application, saved, { secret: 'password', destination: ['serverUrl'], path });
    const merged = secrets.merge<Application>(application, saved, APPLICATION_SECRETS);
    // No save turns the test page on, and a real account ends it for good.
    return { ...merged, type: application.type, isDemo: merged.paymentMerchantId ? undefined : application.isDemo };
  };
  return {
    ...secrets.merge<TenantSettings>(stored, pick(input, SETTING_NAMES), mailAccountSecrets),
    applications: input.applications ? stored.applications.map(mergeApplication) : stored.applications,
  };
}

export const maskSettings = (settings: TenantSettings): TenantSettings => ({
  ...masked(settings, mailAccountSecrets),
  applications: settings.applications.map((application) => masked(application, APPLICATION_SECRETS)),
});

export const applicationOf = ({ applications }: TenantSettings, id: Application['id']): Application =>
  defined(applications.find((application) => application.id === id));

export const activePaymentApps = ({ applications }: TenantSettings): PaymentApp[] =>
  applications.flatMap(({ id, active, title }) =>
    active && id !== 'pareva' ? { id, title: title || paymentProviderLabels[id] } : [],
  );

export const offersInvoices = (settings: TenantSettings): boolean =>
  activePaymentApps(settings).some(({ id }) => id === 'invoice');
