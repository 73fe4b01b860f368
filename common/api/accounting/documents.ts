import * as Type from 'typebox';
import type { Static } from 'typebox';
import { documentKinds } from '../../domain/documents.ts';
import { declareEndpoints } from '../endpoint.ts';
import { Application, TenantSettings } from '../people/tenants.ts';
import { count, cursorQuery, date, euros, flag, id, instant, list, nullable, oneOf, text } from '../schema.ts';

/** Below 0 for money that goes back. */
export const signedEuros = (title: string): Type.TNumber => Type.Number({ title });

const kind = oneOf('Art', documentKinds);

export const IssuedDocument = Type.Object({
  number: Type.String(),
  title: Type.String({ description: 'The file name, and the title of the attachment on its bookings' }),
  kind,
  timeIssued: instant('Ausgestellt am'),
  dueDate: nullable(date('Fällig am')),
  recipientName: Type.String(),
  totalEur: signedEuros('Betrag'),
  taxEur: signedEuros('Enthaltene MwSt.'),
  bookingIds: Type.Array(Type.String()),
  cancelledBookingIds: Type.Array(Type.String(), { description: 'Those whose lines a Stornorechnung has corrected' }),
});
export type IssuedDocument = Static<typeof IssuedDocument>;

/** Both days are included. */
export const DayRange = Type.Partial(Type.Object({ from: date('Von'), until: date('Bis') }));
export type DayRange = Static<typeof DayRange>;

export const DocumentFilter = Type.Object({
  ...DayRange.properties,
  kind: Type.Optional(kind),
  search: Type.Optional(text('Suche', 200, { description: "Part of a number or of the recipient's name" })),
});
export type DocumentFilter = Static<typeof DocumentFilter>;

/** Takes the released bookings that are neither paid nor billed nor to be paid on site, and begin in the period. */
export const CollectiveRun = Type.Object({
  ...DayRange.properties,
  ...Type.Partial(
    Type.Object({
      customerIds: list('Kunden', id('Kunde'), 5000),
      expectedTotalEur: euros('Angezeigte Summe', {
        description: 'The sum of the preview, with what is held back; a run for any other is refused',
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
      'logoUrl',
      'paymentPurposeSuffix',
    ]).properties,
    bank: Type.Pick(Application, ['bank', 'iban', 'bic', 'accountHolder', 'daysUntilPaymentDue']),
  }),
);
export type LetterDraft = Static<typeof LetterDraft>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;

const seenBooking = Type.Object({
  version: Type.Optional(count('Version', { description: "The booking's as the caller saw it; any other is a 409" })),
});

export const documentEndpoints = declareEndpoints({
  'GET /api/{tenantId}/documents': {
    summary: 'All documents, newest first; needs the right to read every booking',
    access: read,
    query: Type.Object({ ...DocumentFilter.properties, ...cursorQuery }),
    response: Type.Array(IssuedDocument),
  },
  'GET /api/{tenantId}/bookings/{id}/documents': {
    summary: "A booking's documents, oldest first",
    access: read,
    response: Type.Array(IssuedDocument),
  },
  'GET /api/{tenantId}/bookings/{id}/invoice-hold': {
    summary: "Whether a booking's invoice is held back, and why",
    access: read,
    response: InvoiceHold,
  },
  'POST /api/{tenantId}/bookings/{id}/receipt': {
    summary: 'The receipt for what has been paid, issued now if there is none',
    access: update,
    query: seenBooking,
    response: IssuedDocument,
  },
  'POST /api/{tenantId}/bookings/{id}/invoice': {
    summary: 'The invoice of a released booking, issued now if there is none',
    access: update,
    query: seenBooking,
    response: IssuedDocument,
  },
  'GET /api/{tenantId}/bookings/{id}/receipt/{title}': {
    summary: "Any of a booking's documents by its attachment's title, for staff and for the booker",
    access: 'signedIn',
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/bookings/{id}/receipt/{title}/send': {
    summary: 'Mail a document to its recipient again',
    access: update,
    response: Type.Object({ mail: Type.String() }),
  },
  'POST /api/{tenantId}/documents/collective': {
    summary: 'Issue one invoice per customer and recipient; with `simulate=true` only list them',
    access: update,
    query: Type.Object({ simulate: Type.Optional(flag('Nur berechnen')) }),
    body: CollectiveRun,
    response: Type.Array(CollectiveInvoice),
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
