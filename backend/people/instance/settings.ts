import { pick } from 'es-toolkit';
import { assertSecretStaysPut } from '#backend/platform/kept-secret.ts';
import { assertMailPasswordStaysPut, mailAccountSecrets } from '#backend/platform/mail/account.ts';
import { masked, type Secrets } from '#backend/platform/secrets.ts';
import { InstanceSettings, type KeycloakApplication } from '#common/api/people/instance.ts';
import { emptyMailAccount } from '#common/domain/mail-account.ts';
import { Problem } from '#common/errors.ts';

const KEYCLOAK_SECRETS = ['privateClientSecret'] as const;

const SETTING_NAMES = Object.keys(InstanceSettings.properties) as (keyof InstanceSettings)[];

export const defaultInstanceSettings: InstanceSettings = {
  contactAddress: '',
  contactUrl: '',
  dataProtectionUrl: '',
  legalNoticeUrl: '',
  accessibilityUrl: '',
  downloadsUrl: '',
  pageTitlePrefix: '',
  isTestSystem: false,
  feedbackUrl: '',
  mapTileUrl: 'https://tile.openstreetmap.org/{z}/{x}/{y}.png',
  mapAttribution: '© OpenStreetMap-Mitwirkende',
  mailAddress: '',
  mailEnabled: false,
  mailTemplate: '',
  ...emptyMailAccount,
  applications: [],
};

/** Its secret is sealed. */
export const activeKeycloak = ({ applications }: InstanceSettings): KeycloakApplication | undefined =>
  applications.find(({ active }) => active);

function mergeKeycloak(
  secrets: Secrets,
  saved: KeycloakApplication,
  stored = { ...saved, privateClientSecret: '' },
): KeycloakApplication {
  const path = 'applications.0.';
  const missing = (['serverUrl', 'realm', 'publicClient'] as const).filter((field) => saved.active && !saved[field]);
  if (missing.length > 0) {
    throw new Problem('request.invalid', {
      detail: 'Single Sign-on braucht Server-URL, Realm und die Client-ID der Web-Anwendung.',
      errors: Object.fromEntries(missing.map((field) => [path + field, 'Pflichtfeld'])),
    });
  }
  assertSecretStaysPut(stored, saved, { secret: 'privateClientSecret', destination: ['serverUrl'], path });
  return secrets.merge(stored, saved, KEYCLOAK_SECRETS);
}

export function mergeInstanceSettings(
  secrets: Secrets,
  stored: InstanceSettings,
  input: Partial<InstanceSettings>,
): InstanceSettings {
  assertMailPasswordStaysPut(stored, input);
  return {
    ...secrets.merge<InstanceSettings>(stored, pick(input, SETTING_NAMES), mailAccountSecrets),
    applications:
      input.applications?.map((saved) => mergeKeycloak(secrets, saved, stored.applications[0])) ?? stored.applications,
  };
}

export const maskInstanceSettings = (settings: InstanceSettings): InstanceSettings => ({
  ...masked(settings, mailAccountSecrets),
  applications: settings.applications.map((application) => masked(application, KEYCLOAK_SECRETS)),
});
