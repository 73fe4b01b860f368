import * as Type from 'typebox';
import type { Static } from 'typebox';
import { capabilityNames } from '../../domain/capabilities.ts';
import { checkDigitLabels } from '../../domain/cash-reference.ts';
import { zeroRateLabels } from '../../domain/e-invoice.ts';
import { paymentModeLabels, paymentProviders } from '../../domain/payment-methods.ts';
import { usualLimits } from '../../domain/visitor-limits.ts';
import { declareEndpoints } from '../endpoint.ts';
import { mailAccountFields, mailTemplate } from '../platform/mail.ts';
import {
  count,
  euros,
  flag,
  id,
  idOnSave,
  labelled,
  link,
  list,
  mail,
  nullable,
  oneOf,
  pageQuery,
  requiredText,
  secret,
  text,
  version,
  webAddress,
} from '../schema.ts';

const paymentPurposeSuffix = text('Zusatz zum Verwendungszweck', 12, {
  'x-messages': { maxLength: 'Maximal 12 Zeichen erlaubt.' },
});

/** A document's number is its file name and part of a remittance text. */
const numberPrefix = (title: string): Type.TString =>
  text(title, 20, {
    pattern: '^[\\w.-]*$',
    'x-messages': { pattern: 'Erlaubt sind Buchstaben ohne Umlaute, Ziffern, Punkte und Bindestriche.' },
  });

/** A page of the tenant's own website. Mails leave out a link whose host cannot be read, so a save must refuse it. */
const detailLink = (title: string): Type.TString =>
  webAddress(title, { pattern: '^(https?://[\\p{L}\\d.-]+(:\\d{1,5})?([/?#]\\S*)?)?$' });

/** A payment provider or locker system. Each uses its own few of the optional fields. */
export const Application = Type.Object({
  id: oneOf('Anwendung', [...paymentProviders, 'pareva']),
  active: flag('Aktiv', { default: false }),
  ...Type.Partial(
    Type.Object({
      type: oneOf('Art', ['payment', 'locker']),
      title: text('Bezeichnung'),
      paymentMerchantId: text('Kundennummer'),
      paymentProjectId: text('Projektnummer'),
      paymentSecret: secret('Schlüssel'),
      paymentMode: labelled('Modus', paymentModeLabels),
      isDemo: flag('Testseite', { readOnly: true, description: "Pays through the demo town's test page" }),
      paymentPurposeSuffix,
      bank: text('Bank'),
      iban: text('IBAN', 50),
      bic: text('BIC', 20),
      accountHolder: text('Kontoinhaber', 70),
      daysUntilPaymentDue: nullable(count('Zahlungsziel in Tagen', { maximum: 365 })),
      serverUrl: webAddress('Server-URL'),
      lockerId: text('Schließanlage'),
      user: text('Benutzer'),
      password: secret('Passwort'),
    }),
  ).properties,
});
export type Application = Static<typeof Application>;

const DunningLevel = Type.Object({
  title: requiredText('Bezeichnung', 60),
  text: requiredText('Text', 800, { description: 'Plain text that follows the greeting' }),
  daysAfter: count('Tage nach Fristablauf', {
    minimum: 1,
    maximum: 365,
    default: 7,
    description: 'After the due date, or after the time that the last notice gave',
  }),
  daysToPay: count('Neue Frist in Tagen', { minimum: 1, maximum: 365, default: 10 }),
  feeEur: euros('Gebühr', { maximum: 1000, default: 0 }),
  isByLetter: flag('Immer als Brief', { default: false }),
});

const contactFields = {
  name: requiredText('Name'),
  contactName: requiredText('Kontaktperson'),
  location: requiredText('Adresse', 300),
  mail: mail('E-Mail', { minLength: 1, 'x-messages': { pattern: 'Muss gültige Email-Adresse sein.' } }),
  phone: requiredText('Telefon', 50),
  website: requiredText('Website', 300),
};

export const TenantSettings = Type.Object({
  capabilities: list('Funktionen', oneOf('Funktion', capabilityNames), 100, {
    uniqueItems: true,
    description: 'What the admin app offers in its menu and forms. The API works whatever is listed',
  }),
  bookableDetailLink: detailLink('Link zur Objektansicht'),
  eventDetailLink: detailLink('Link zur Veranstaltungsansicht'),
  maxBookingAdvanceInMonths: nullable(count('Buchbar im Voraus (Monate)', { maximum: 120 }), {
    description: `Null or 0 is ${usualLimits.maxBookingAdvanceInMonths}`,
  }),
  maxBookingDays: nullable(count('Längste Buchung (Tage)', { minimum: 1, maximum: 1825 }), {
    description: `For offers that set no longest duration; null is ${usualLimits.maxBookingDays}`,
  }),
  hasWaitingList: flag('Warteliste anbieten'),
  maxTicketsPerOrder: nullable(count('Tickets je Bestellung', { minimum: 1, maximum: 100_000 }), {
    description: `Null is ${usualLimits.maxTicketsPerOrder}`,
  }),
  enablePublicStatusView: flag('Öffentliche Statusabfrage'),
  notifiesOffice: flag('Anfragen und Stornierungen per E-Mail melden', {
    description: "The tenant's address hears of what visitors request, book and cancel, except tickets",
  }),
  reminderDays: nullable(count('Erinnern (Tage vor dem Termin)', { minimum: 1, maximum: 30 }), {
    description: 'Null sends no reminders',
  }),
  remindsOfSeries: flag('Auch an jeden Termin einer Serie erinnern'),
  defaultEventCreationMode: labelled('Event-Erstellung', { simple: 'Einfach', detailed: 'Detailliert' }),
  retentionMonths: nullable(count('Buchungen anonymisieren nach (Monate)', { minimum: 1, maximum: 360 })),

  useInstanceMail: flag('E-Mail-Konfiguration der Instanz verwenden'),
  genericMailTemplate: mailTemplate,
  ...mailAccountFields,

  receiptTemplate: text('Belegvorlage', 100_000),
  receiptNumberPrefix: numberPrefix('Präfix der Belegnummer'),
  invoiceTemplate: text('Rechnungsvorlage', 100_000),
  invoiceNumberPrefix: numberPrefix('Präfix der Rechnungsnummer'),
  cancellationNumberPrefix: numberPrefix('Präfix der Stornorechnung'),
  contractTitle: text('Bezeichnung des Vertrags', 60, { description: 'Empty is "Nutzungsvertrag"' }),
  contractTemplate: text('Vertragsvorlage', 100_000),
  daysDueBeforeUse: nullable(count('Rechnung fällig (Tage vor dem Termin)', { maximum: 365 }), {
    description: 'An invoice falls due so many days before its booking, but never before the usual time to pay is over',
  }),
  street: text('Straße', 300, {
    description: 'With `zipCode` and `town`, it follows `location` until it is set otherwise',
  }),
  zipCode: text('Postleitzahl', 10),
  town: text('Ort', 300),
  taxNumber: text('Steuernummer', 30),
  vatId: text('USt-IdNr.', 20),
  taxExemptionText: text('Hinweis bei Steuerbefreiung', 500),
  zeroRateKind: nullable(labelled('0 % bedeutet', zeroRateLabels), {
    description: 'Null is `exempt`, unless `taxExemptionText` says "nicht steuerbar"',
  }),
  cashReferencePattern: text('Muster des Kassenzeichens', 40, {
    description: 'Fixed characters, `{JJ}` or `{JJJJ}`, a counter such as `{NNNNNN}` and `{P}`; empty gives none',
  }),
  cashReferenceCheck: labelled('Prüfziffer', checkDigitLabels),
  treasuryDuns: flag('Die Kasse mahnt selbst', { description: 'No reminder or notice is sent from here' }),
  dunningLevels: list('Mahnstufen', DunningLevel, 5, { minItems: 1 }),
  dunningBudgetAccount: text('Haushaltsstelle der Mahngebühren', 50, { description: "Empty is the invoice's" }),
  creditorId: text('Gläubiger-Identifikationsnummer', 50, {
    description: 'Without it no invoice announces a direct debit',
  }),
  debitNoticeDays: count('Frist der Vorabankündigung (Tage)', { minimum: 1, maximum: 60 }),
  logoUrl: link('Logo', { description: "The link of one of the tenant's files" }),
  paymentPurposeSuffix,
  applications: list('Anwendungen', Application, 10),
});
export type TenantSettings = Static<typeof TenantSettings>;

/** The last numbers of this year. A save cannot change them. */
export const DocumentCounts = Type.Object({
  receiptCount: count('Belege'),
  invoiceCount: count('Rechnungen'),
  cancellationCount: count('Stornorechnungen'),
});
export type DocumentCounts = Static<typeof DocumentCounts>;

/** Secrets come back as a mask, and saving the mask keeps them. */
export const Tenant = Type.Object({
  id: id('ID'),
  ...contactFields,
  ...TenantSettings.properties,
  ...DocumentCounts.properties,
  ownerUserIds: Type.Array(Type.String()),
  users: Type.Array(Type.Object({ userId: Type.String(), roles: Type.Array(Type.String()) })),
  version,
});
export type Tenant = Static<typeof Tenant>;

export const TenantInput = Type.Object({
  id: idOnSave,
  ...contactFields,
  ...Type.Partial(TenantSettings).properties,
  version: Type.Optional(version),
});
export type TenantInput = Static<typeof TenantInput>;

/** What anyone may know of a tenant. */
export const PublicTenant = Type.Pick(Tenant, [
  'id',
  'name',
  'location',
  'mail',
  'phone',
  'website',
  'maxBookingAdvanceInMonths',
  'maxBookingDays',
  'maxTicketsPerOrder',
  'hasWaitingList',
  'enablePublicStatusView',
  'defaultEventCreationMode',
]);
export type PublicTenant = Static<typeof PublicTenant>;

export const PortalTenant = Type.Object({
  ...PublicTenant.properties,
  hasMail: flag('E-Mail-Versand', { description: 'Its mails have a server to leave by' }),
  takesCoupons: flag('Gutscheine', { description: 'It has coupons, or has turned them on' }),
});
export type PortalTenant = Static<typeof PortalTenant>;

export const PaymentApp = Type.Object({
  id: oneOf('Zahlungsart', paymentProviders),
  title: Type.String(),
  isTest: Type.Optional(flag('Testbetrieb', { description: 'Offered to staff only; it settles nothing' })),
});
export type PaymentApp = Static<typeof PaymentApp>;

/** Owners get every field; other staff get the public ones, the capabilities, and which applications are active. */
const TenantForStaff = Type.Object({
  ...Type.Partial(Tenant).properties,
  ...PublicTenant.properties,
  capabilities: TenantSettings.properties.capabilities,
});
export type TenantForStaff = Static<typeof TenantForStaff>;

/** How much goes with a tenant that is deleted. */
export const TenantContents = Type.Object({
  bookables: Type.Integer(),
  bookings: Type.Integer(),
  customers: Type.Integer(),
  members: Type.Integer(),
  documents: Type.Integer({ description: 'Issued invoices and receipts; any one prevents the deletion' }),
});
export type TenantContents = Static<typeof TenantContents>;

export const tenantEndpoints = declareEndpoints({
  'GET /api/tenants': {
    summary: 'The tenants that the user works in, by name',
    access: 'signedIn',
    tokenUse: 'accepted',
    query: Type.Object({ ...pageQuery, publicTenants: Type.Optional(flag('Öffentlich')) }),
    response: Type.Array(TenantForStaff),
    publicVariant: { flag: 'publicTenants', response: Type.Array(PortalTenant) },
  },
  'GET /api/tenants/public': {
    summary: 'Every tenant, by name',
    access: 'public',
    query: Type.Object(pageQuery),
    response: Type.Array(PortalTenant),
  },
  'GET /api/tenants/count/check': {
    summary: 'Whether another tenant may be created',
    access: 'signedIn',
    response: Type.Boolean(),
  },
  'GET /api/tenants/{tenantId}': { summary: 'One tenant', access: 'staff', response: TenantForStaff },
  'GET /api/tenants/{tenantId}/payment-apps': {
    summary: 'The ways to pay that the tenant offers',
    access: 'public',
    response: Type.Array(PaymentApp),
  },
  'GET /api/tenants/{tenantId}/contents': {
    summary: 'How much the tenant holds',
    access: 'tenantOwner',
    response: TenantContents,
  },
  'DELETE /api/tenants/{tenantId}': {
    summary: 'Delete a tenant with all it holds, unless it has issued documents',
    access: 'instanceOwner',
    query: Type.Object({
      expectedBookings: Type.Optional(
        count('Buchungen', { description: 'As the caller saw them; any other number is a 409' }),
      ),
    }),
  },
  'POST /api/tenants': {
    summary: 'Create a tenant, owned by the caller',
    access: 'tenantCreator',
    body: TenantInput,
    response: Tenant,
  },
  'PUT /api/tenants': {
    summary: 'Save a tenant that the caller owns',
    access: 'staff',
    body: Type.Object({ ...Type.Partial(TenantInput).properties, id: id('ID') }),
    response: Tenant,
  },
});
