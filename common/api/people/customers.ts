import type { Static } from 'typebox';
import * as Type from 'typebox';
import { billings } from '../../domain/billing.ts';
import { clubRoleLabels, MOST_MEMBERS } from '../../domain/clubs.ts';
import { declareEndpoints } from '../endpoint.ts';
import { HistoryEntry } from '../platform/history.ts';
import {
  cursorQuery,
  euros,
  id,
  idOnSave,
  instant,
  labelled,
  list,
  nullable,
  oneOf,
  requiredMail,
  seenVersion,
  text,
  version,
} from '../schema.ts';
import { Contact, internalNote } from './contact.ts';

/** What a customer and a booking's contact have in common, and so what the one takes from the other. */
export const billingAddressColumns = ['name', 'company', 'mail', 'phone', 'street', 'zipCode', 'location'] as const;

export const CustomerFields = Type.Object({
  ...Type.Omit(Contact, ['comment']).properties,
  debtorNumber: text('Debitorennummer', 40, { description: 'Its number at the treasury, or in an earlier program' }),
  leitwegId: text('Leitweg-ID', 46, { description: 'A public body that has one gets its invoices as XRechnung' }),
  billing: oneOf('Abrechnung', billings),
  feeGroupId: nullable(id('Tarifgruppe')),
  internalNote,
  bookerMails: list('Buchende Adressen', requiredMail('Buchende Adresse'), MOST_MEMBERS, {
    description: 'A booking made with one of these mail addresses joins this customer, unless it names another company',
  }),
});
export type CustomerFields = Static<typeof CustomerFields>;

export const ClubMember = Type.Object({ mail: requiredMail(), role: labelled('Rolle', clubRoleLabels) });
export type ClubMember = Static<typeof ClubMember>;

const members = list('Personen', ClubMember, MOST_MEMBERS, {
  description: 'The addresses of `bookerMails` with their roles on the portal. Rights begin with a verified account',
});

export const Customer = Type.Object({
  id: Type.String({ description: 'The customer number, such as `K-00012`' }),
  ...CustomerFields.properties,
  members,
  hasBillingAddress: Type.Boolean({ description: 'Staff have set its postal address, so invoices go there' }),
  bookingCount: Type.Integer(),
  openEur: euros('Offener Betrag', { description: 'What is unpaid of its released bookings' }),
  timeCreated: instant('Erstellt am'),
  version,
});
export type Customer = Static<typeof Customer>;

/**
 * A field that is left out keeps its stored value. A new `mail` joins `bookerMails` unless another customer has it.
 * With both `members` and `bookerMails`, what each changes against the stored customer counts.
 */
export const CustomerInput = Type.Object({
  id: idOnSave,
  ...Type.Partial(Type.Object({ ...CustomerFields.properties, members, version })).properties,
});
export type CustomerInput = Static<typeof CustomerInput>;

export const CustomerMerge = Type.Object({
  duplicateId: id('Doppelter Kunde'),
  version: seenVersion,
  duplicateVersion: seenVersion,
});
export type CustomerMerge = Static<typeof CustomerMerge>;

/** A customer is nobody's own, so each of these needs its right on all bookings. */
const area = 'manageBookings';
const read = { area, actions: ['read'] } as const;
const update = { area, actions: ['update'] } as const;

const search = Type.Optional(
  text('Suche', 200, { description: 'Every word must occur in the numbers or the address' }),
);

export const customerEndpoints = declareEndpoints({
  'GET /csv/{tenantId}/customers': {
    summary: 'The customers as CSV for German Excel, in the columns that the import reads',
    access: read,
    query: Type.Object({ search }),
    produces: 'text/csv',
  },
  'GET /excel/{tenantId}/customers': {
    summary: 'The same as an Excel workbook',
    access: read,
    query: Type.Object({ search }),
    produces: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  },
  'GET /api/{tenantId}/customers': {
    summary: 'The customers, by company or else by name',
    access: read,
    query: Type.Object({ search, ...cursorQuery }),
    response: Type.Array(Customer),
  },
  'GET /api/{tenantId}/customers/{id}': { summary: 'One customer', access: read, response: Customer },
  'GET /api/{tenantId}/customers/{id}/history': {
    summary: "A customer's changes, oldest first",
    access: read,
    response: Type.Array(HistoryEntry),
  },
  'PUT /api/{tenantId}/customers': {
    summary: 'Create or save a customer; bookings keep their own contact fields',
    access: update,
    body: CustomerInput,
    response: Customer,
  },
  'POST /api/{tenantId}/customers/{id}/merge': {
    summary: 'Give this customer the bookings, account and mail addresses of a duplicate, which leaves the list',
    access: update,
    body: CustomerMerge,
    response: Customer,
  },
  'DELETE /api/{tenantId}/customers/{id}': {
    summary: 'Delete a customer that has no booking',
    access: { area, actions: ['delete'] },
    query: Type.Object({ version: seenVersion }),
  },
});
