import { assertSecretStaysPut } from '#backend/kept-secret.ts';
import { masked, type Secrets } from '#backend/secrets.ts';
import { TenantSettings, type Application, type PaymentApp } from '#common/api/tenants.ts';
import { pick } from '#common/collections.ts';
import { paymentProviderLabels } from '#common/domain/payment-methods.ts';
import { assertMailPasswordStaysPut, emptyMailAccount, mailAccountSecrets } from '../mail/account.ts';

const APPLICATION_SECRETS = ['paymentSecret', 'password'] as const;

const SETTING_NAMES = Object.keys(TenantSettings.properties) as (keyof TenantSettings)[];

const onlinePayment = {
  type: 'payment',
  active: false,
  paymentMerchantId: '',
  paymentProjectId: '',
  paymentSecret: '',
  paymentMode: 'test',
  paymentPurposeSuffix: '',
} as const;

export const defaultTenantSettings: TenantSettings = {
  bookableDetailLink: '',
  eventDetailLink: '',
  maxBookingAdvanceInMonths: null,
  enablePublicStatusView: true,
  defaultEventCreationMode: 'detailed',
  useInstanceMail: true,
  genericMailTemplate: '',
  ...emptyMailAccount,
  receiptTemplate: '',
  receiptNumberPrefix: '',
  invoiceTemplate: '',
  invoiceNumberPrefix: '',
  cancellationNumberPrefix: '',
  taxNumber: '',
  vatId: '',
  taxExemptionText: '',
  logoUrl: '',
  paymentPurposeSuffix: '',
  applications: [
    {
      id: 'invoice',
      type: 'payment',
      title: paymentProviderLabels.invoice,
      active: false,
      bank: '',
      iban: '',
      bic: '',
      accountHolder: '',
      daysUntilPaymentDue: null,
    },
    { id: 'giroCockpit', title: paymentProviderLabels.giroCockpit, ...onlinePayment },
    { id: 'pmPayment', title: paymentProviderLabels.pmPayment, ...onlinePayment },
    {
      id: 'pareva',
      type: 'locker',
      title: 'Pareva',
      active: false,
      serverUrl: '',
      lockerId: '',
      user: '',
      password: '',
    },
  ],
};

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
    return { ...secrets.merge<Application>(application, saved, APPLICATION_SECRETS), type: application.type };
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

export const activePaymentApps = ({ applications }: TenantSettings): PaymentApp[] =>
  applications.flatMap(({ id, active, title }) =>
    active && id !== 'pareva' ? { id, title: title || paymentProviderLabels[id] } : [],
  );
