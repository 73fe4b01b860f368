import * as Type from 'typebox';
import type { Static } from 'typebox';
import { documentKinds } from '../../domain/documents.ts';
import { eInvoiceFormatLabels } from '../../domain/e-invoice.ts';
import { declareEndpoints } from '../endpoint.ts';
import { Application, TenantSettings } from '../people/tenants.ts';
import {
  count,
  cursorQuery,
  date,
  euros,
  flag,
  id,
  instant,
  labelled,
  list,
  nullable,
  oneOf,
  text,
} from '../schema.ts';

/** Below 0 for money that goes back. */
export const signedEuros = (title: string): Type.TNumber => Type.Number({ title });

const kind = oneOf('Art', documentKinds);

export const IssuedDocument = Type.Object({
  number: Type.String(),
  cashReference: nullable(Type.String(), { description: 'The Kassenzeichen' }),
  eInvoiceFormat: nullable(labelled('E-Rechnung', eInvoiceFormatLabels)),
  eInvoiceGaps: Type.Array(Type.String(), { description: 'What was missing for a valid e-invoice when it was issued' }),
  title: Type.String({ description: 'The file name, and the title of the attachment on its bookings' }),
  kind,
  timeIssued: instant('Ausgestellt am'),
  dueDate: nullable(date('Fällig am')),
  recipientName: Type.String(),
  customerId: nullable(Type.String(), { description: 'After a merge, the customer that remained' }),
  isRefund: Type.Boolean({ description: 'A `cancellation` for money that went back; the receipt stands' }),
  refersTo: nullable(Type.String(), { description: 'The number of the document that it corrects or replaces' }),
  totalEur: signedEuros('Betrag'),
  taxEur: signedEuros('Enthaltene MwSt.'),
  bookingIds: Type.Array(Type.String()),
  cancelled: nullable(oneOf('Storniert', ['partly', 'wholly'])),
  cancelledBookingIds: Type.Array(Type.String(), { description: 'Those whose lines a Stornorechnung has corrected' }),
});
export type IssuedDocument = Static<typeof IssuedDocument>;

/** Both days are included. */
export const DayRange = Type.Partial(Type.Object({ from: date('Von'), until: date('Bis') }));
export type DayRange = Static<typeof DayRange>;

export const DocumentFilter = Type.Object({
  ...DayRange.properties,
  kind: Type.Optional(kind),
  customerId: Type.Optional(id('Kunde')),
  search: Type.Optional(
    text('Suche', 200, { description: "Part of a number or of the recipient's name, or a customer's name or number" }),
  ),
});
export type DocumentFilter = Static<typeof DocumentFilter>;

/** Takes the charges that wait for an invoice, and whose booking begins in the period. */
export const CollectiveRun = Type.Object({
  ...DayRange.properties,
  ...Type.Partial(
    Type.Object({
      customerIds: list('Kunden', id('Kunde'), 5000),
      expectedTotalEur: euros('Angezeigte Summe', {
        description: 'The sum of the preview, with what is held back; a run for any other is refused',
      }),
      expectedHeldBackEur: euros('Zurückgehaltene Summe', {
        description: 'The part of it that the preview held back; a run for any other is refused',
      }),
      recurringBookingId: id('Serie'),
      includesSingleBilled: flag('Auch Buchungen ohne Sammelabrechnung', {
        description: 'Also bookings that are billed on release and have no invoice. Always so for a series',
      }),
    }),
  ).properties,
});
export type CollectiveRun = Static<typeof CollectiveRun>;

const obstacle = nullable(Type.String(), { description: 'What staff have to add before the invoice can be issued' });

export const InvoiceHold = Type.Object({
  isHeld: flag('Zurückgehalten', {
    description: 'The invoice fell due, but was not issued for want of a postal address',
  }),
  obstacle,
});
export type InvoiceHold = Static<typeof InvoiceHold>;

export const CollectiveInvoice = Type.Object({
  customerId: id('Kunde'),
  name: Type.String(),
  mail: Type.String({ description: 'Empty where the invoice has to be printed' }),
  hasAddress: Type.Boolean(),
  obstacle,
  bookingCount: count('Buchungen'),
  totalEur: euros('Betrag'),
  number: nullable(Type.String(), { description: 'Null in a simulation, and for one that is held back' }),
});
export type CollectiveInvoice = Static<typeof CollectiveInvoice>;

/** The settings that shape a document, as they stand in a form that is not saved yet. */
export const LetterDraft = Type.Partial(
  Type.Object({
    id: nullable(text('Mandant', 64)),
    name: text('Name'),
    contactName: text('Kontaktperson'),
    location: text('Adresse', 300),
    mail: text('E-Mail', 254),
    phone: text('Telefon', 50),
    website: text('Website', 300),
    ...Type.Pick(TenantSettings, [
      'receiptTemplate',
      'invoiceTemplate',
      'receiptNumberPrefix',
      'invoiceNumberPrefix',
      'cancellationNumberPrefix',
      'taxNumber',
      'vatId',
      'taxExemptionText',
      'zeroRateKind',
      'street',
      'zipCode',
      'town',
      'cashReferencePattern',
      'cashReferenceCheck',
      'logoUrl',
      'paymentPurposeSuffix',
    ]).properties,
    bank: Type.Pick(Application, ['bank', 'iban', 'bic', 'accountHolder', 'daysUntilPaymentDue']),
  }),
);
export type LetterDraft = Static<typeof LetterDraft>;

export const financeAccess = {
  read: { area: 'manageFinances', actions: ['read'] },
  update: { area: 'manageFinances', actions: ['update'] },
} as const;

const { read, update } = financeAccess;

export const documentEndpoints = declareEndpoints({
  'GET /api/{tenantId}/documents': {
    summary: 'All documents, newest first',
    access: read,
    query: Type.Object({ ...DocumentFilter.properties, ...cursorQuery }),
    response: Type.Array(IssuedDocument),
  },
  'GET /api/{tenantId}/documents/{number}/pdf': {
    summary: 'A document by its number',
    access: read,
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/documents/{number}/xml': {
    summary: 'The data inside an invoice or its Stornorechnung: ZUGFeRD, or XRechnung for a customer with a Leitweg-ID',
    access: read,
    produces: 'application/xml',
  },
  'POST /api/{tenantId}/documents/{number}/send': {
    summary: 'Mail a document to its recipient again; the mail says so if it is paid or cancelled',
    access: update,
    response: Type.Object({ mail: Type.String() }),
  },
  'GET /csv/{tenantId}/documents': {
    summary: 'The lines of the documents of a period, with their accounts',
    access: read,
    query: DocumentFilter,
    produces: 'text/csv',
  },
  'GET /csv/{tenantId}/budget-accounts': {
    summary: 'What was charged and what was paid in a period, by budget account, cost centre and tax rate',
    access: read,
    query: DayRange,
    produces: 'text/csv',
  },
  'GET /api/document-templates': {
    summary: 'The built-in templates',
    access: 'signedIn',
    response: Type.Object({ invoice: Type.String(), receipt: Type.String() }),
  },
  'POST /api/document-templates/preview': {
    summary: 'A sample document with settings that are not saved yet',
    access: 'signedIn',
    query: Type.Object({ kind }),
    body: LetterDraft,
    produces: 'application/pdf',
  },
  'POST /api/document-templates/warnings': {
    summary: 'What a tax office would miss in documents with these settings',
    access: 'signedIn',
    body: LetterDraft,
    response: Type.Array(Type.String()),
  },
});
