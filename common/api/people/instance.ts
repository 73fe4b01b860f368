import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { mailAccountFields, mailTemplate } from '../platform/mail.ts';
import {
  flag,
  id,
  labelled,
  list,
  mail,
  oneOf,
  requiredMail,
  requiredText,
  secret,
  text,
  version,
  webAddress,
} from '../schema.ts';

export const RoleMapping = Type.Object({
  tenantId: id('Mandant'),
  keycloakRole: requiredText('Keycloak-Rolle'),
  tenantRoleId: id('Rolle des Mandanten'),
});
export type RoleMapping = Static<typeof RoleMapping>;

const empty = { default: '' };

export const KeycloakApplication = Type.Object({
  id: oneOf('Anwendung', ['keycloak']),
  type: labelled('Art', { auth: 'Anmeldung' }, { default: 'auth' }),
  title: text('Bezeichnung', 200, { default: 'Keycloak' }),
  active: flag('Aktiv', { default: false }),
  serverUrl: webAddress('Server-URL', empty),
  realm: text('Realm', 200, empty),
  publicClient: text('Client-ID für die Web-Anwendung', 200, empty),
  privateClient: text('Client-ID für den API-Zugriff', 200, empty),
  privateClientSecret: secret('Client-Secret', empty),
  roleMapping: Type.Object(
    {
      active: flag('Rollenzuweisung', { default: false }),
      roles: list('Rollenzuweisungen', RoleMapping, 200, { default: [] }),
    },
    { default: {} },
  ),
});
export type KeycloakApplication = Static<typeof KeycloakApplication>;

const publicFields = {
  contactAddress: text('Kontaktadresse', 500),
  contactUrl: webAddress('Website'),
  dataProtectionUrl: webAddress('Link zum Datenschutz'),
  legalNoticeUrl: webAddress('Link zum Impressum'),
  accessibilityUrl: webAddress('Link zur Barrierefreiheit'),
  downloadsUrl: webAddress('Link zu den Downloads'),
  pageTitlePrefix: text('Präfix des Seitentitels', 60),
  isTestSystem: flag('Testsystem'),
  feedbackUrl: text('Ziel für Feedback', 1000, {
    pattern: '^(https?://[^\\s/]+\\S*|mailto:\\S+@\\S+)?$',
    'x-messages': { pattern: 'Bitte geben Sie eine Adresse an, die mit https:// oder mailto: beginnt.' },
  }),
  mapTileUrl: text('Adresse der Kartenkacheln', 1000, {
    description: 'Empty turns maps off',
    pattern: '^(https?://(?=\\S*\\{z\\})(?=\\S*\\{x\\})(?=\\S*\\{y\\})\\S+)?$',
    'x-messages': { pattern: 'Bitte geben Sie eine Adresse mit {z}, {x} und {y} an.' },
  }),
  mapAttribution: text('Quellenangabe der Karte', 300, { description: 'Plain text' }),
};

export const InstanceSettings = Type.Object({
  ...publicFields,
  mailAddress: mail('Empfänger für Systemnachrichten'),
  mailEnabled: flag('E-Mail-Versand aktivieren'),
  mailTemplate,
  ...mailAccountFields,
  applications: list('Anwendungen', KeycloakApplication, 1),
});
export type InstanceSettings = Static<typeof InstanceSettings>;

/** Secrets come back as a mask, and saving the mask keeps them. */
export const Instance = Type.Object({
  ...InstanceSettings.properties,
  ownerUserIds: list('Besitzer', requiredMail(), 100),
  allowAllUsersToCreateTenant: flag('Alle Benutzer dürfen Mandanten anlegen'),
  allowedUsersToCreateTenant: list('Benutzer, die Mandanten anlegen dürfen', requiredMail(), 1000),
  requiresSecondFactor: flag('Zweiten Faktor von allen verlangen, die in der Verwaltung arbeiten'),
  version,
});
export type Instance = Static<typeof Instance>;

export const InstanceInput = Type.Partial(Instance);
export type InstanceInput = Static<typeof InstanceInput>;

/** What anyone may know of the installation. */
export const PublicInstance = Type.Object({
  ...publicFields,
  isSsoActive: flag('Single Sign-on'),
  hasMail: flag('E-Mail-Versand', { description: 'Mails about accounts have a server to leave by' }),
});
export type PublicInstance = Static<typeof PublicInstance>;

export const instanceEndpoints = declareEndpoints({
  'GET /api/instances': {
    summary: 'The settings of the installation',
    access: 'instanceOwner',
    query: Type.Object({ publicInstance: Type.Optional(flag('Öffentlich')) }),
    response: Instance,
    publicVariant: { flag: 'publicInstance', response: PublicInstance },
  },
  'GET /api/instances/public': {
    summary: 'What anyone may know of the installation',
    access: 'public',
    response: PublicInstance,
  },
  'PUT /api/instances': {
    summary: 'Save the settings of the installation',
    access: 'instanceOwner',
    body: InstanceInput,
    response: Instance,
  },
});
