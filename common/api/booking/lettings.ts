import * as Type from 'typebox';
import type { Static } from 'typebox';
import { bookingStates } from '../../domain/booking-state.ts';
import { DepositRelease } from '../accounting/ledger.ts';
import { declareEndpoints } from '../endpoint.ts';
import {
  count,
  cursorQuery,
  date,
  decimal,
  euros,
  flag,
  id,
  instant,
  labelled,
  list,
  nullable,
  oneOf,
  percent,
  requiredText,
  seenVersion,
  text,
  version,
} from '../schema.ts';
import { PublicStatus } from './self-service.ts';

export const stageLabels = { handover: 'Übergabe', return: 'Rückgabe' } as const;

export type Stage = keyof typeof stageLabels;

const meterValue = (title: string): Type.TUnsafe<number | null> =>
  nullable(decimal(title, { maximum: 100_000_000 }), { default: null });

export const Key = Type.Object({
  name: requiredText('Schlüssel', 100),
  issued: count('Ausgegeben', { minimum: 1, maximum: 999, default: 1 }),
  returned: count('Zurück', { maximum: 999, default: 0 }),
});
export type Key = Static<typeof Key>;

export const Reading = Type.Object({
  name: requiredText('Zähler', 200, {
    description: "If the booking's fee schedule has a `reading` component of this name, that prices it",
  }),
  unit: text('Einheit', 20, { default: '' }),
  start: meterValue('Stand bei Übergabe'),
  end: meterValue('Stand bei Rückgabe'),
  unitPriceEur: nullable(euros('Preis je Einheit', { maximum: 10_000 }), { default: null, description: 'Gross' }),
  taxRate: percent('MwSt.', { default: 0 }),
});
export type Reading = Static<typeof Reading>;

const Damage = Type.Object({
  text: requiredText('Schaden', 300),
  isPrior: flag('Bestand schon bei der Übergabe', { default: false, description: 'Such damage is never billed' }),
  amountEur: nullable(euros('Kosten'), { default: null }),
  photoIds: list('Fotos', id('Foto'), 10, { default: [] }),
});

/** What is recorded at the handover and completed at the return. */
export const Protocol = Type.Object({
  keys: list('Schlüssel', Key, 30, { default: [] }),
  readings: list('Zähler', Reading, 20, { default: [] }),
  damages: list('Schäden', Damage, 30, { default: [] }),
  note: text('Bemerkungen', 2000, { default: '' }),
});
export type Protocol = Static<typeof Protocol>;

export const ProtocolInput = Type.Object({
  stage: labelled('Schritt', stageLabels),
  ...Protocol.properties,
  version: Type.Optional(version),
});
export type ProtocolInput = Static<typeof ProtocolInput>;

export const BookingFile = Type.Object({
  id: Type.String(),
  name: Type.String(),
  kind: oneOf('Art', ['file', 'photo', 'contract', 'signed']),
  mediaType: Type.String(),
  size: Type.Integer(),
  isShared: Type.Boolean({ description: 'The booker can open it on the portal' }),
  isOfFormerBooker: Type.Boolean({ description: 'The booking has passed on since. It can no longer be shared' }),
  timeCreated: instant('Abgelegt am'),
});
export type BookingFile = Static<typeof BookingFile>;

export const Contract = Type.Object({
  title: Type.String(),
  fileId: Type.String(),
  agreements: Type.String(),
  timeIssued: instant('Ausgestellt am'),
  depositEur: euros('Kaution'),
  timeAccepted: nullable(instant('Angenommen am')),
  acceptedBy: nullable(Type.String(), { description: 'The name typed on the portal; null for a signed copy' }),
  isOutdated: Type.Boolean({ description: 'Time, items or price of the booking are no longer those that it names' }),
});
export type Contract = Static<typeof Contract>;

export const OptionInput = Type.Object({
  until: nullable(date('Option bis')),
  expectedUntil: Type.Optional(
    nullable(date('Bisherige Frist'), { description: 'If it differs now the answer is 409' }),
  ),
});
export type OptionInput = Static<typeof OptionInput>;

const expectedFileId = Type.Optional(
  text('Vertrag', 64, { description: '`fileId` of the contract as it was seen, empty for none. Another is a 409' }),
);

export const ContractInput = Type.Object({
  agreements: text('Besondere Vereinbarungen', 4000, { default: '' }),
  depositEur: nullable(euros('Kaution'), {
    default: null,
    description: 'Charged when the contract is concluded. Refused where the booking has a deposit already',
  }),
  version: seenVersion,
  expectedFileId,
});
export type ContractInput = Static<typeof ContractInput>;

export const Statement = Type.Object({
  lines: Type.Array(Type.Object({ text: Type.String(), amountEur: euros('Betrag') })),
  openEur: euros('Offen', { description: 'What else is open on the booking, without deposits' }),
  depositEur: euros('Kaution', { description: 'What was paid of the deposits' }),
  creditEur: euros('Guthaben'),
  restEur: Type.Number({ description: 'What the booker gets back, or below 0 still owes' }),
  timeSettled: nullable(instant('Abgerechnet am'), { description: 'Null for a preview' }),
  isPaidOut: Type.Boolean({ description: 'The refund was recorded together with it' }),
  isOfFormerBooker: Type.Boolean({
    description: 'The booking has passed on since, and its new booker does not see it',
  }),
});
export type Statement = Static<typeof Statement>;

export const StatementInput = Type.Object({
  payout: DepositRelease.properties.payout,
  expectedRestEur: Type.Optional(Type.Number({ title: 'Rest', description: 'If it differs now the answer is 409' })),
  version: Type.Optional(version),
});
export type StatementInput = Static<typeof StatementInput>;

export const Letting = Type.Object({
  optionUntil: nullable(date('Option bis')),
  contract: nullable(Contract),
  depositEur: euros('Kaution', { description: 'What the booking asks for, or will once it is released' }),
  protocol: Type.With(Protocol, { description: "Before the handover, the keys and meters of the room's last letting" }),
  scheduledReadings: Type.Array(Type.String(), { description: 'The names of the readings that a fee schedule prices' }),
  timeHandedOver: nullable(instant('Übergeben am')),
  timeReturned: nullable(instant('Zurückgegeben am')),
  statement: nullable(Statement, { description: 'After the return a preview, and then the settled one' }),
  obstacle: nullable(Type.String(), { description: 'Why the preview cannot be settled yet' }),
  files: Type.Array(BookingFile),
  version: Type.With(version, { description: 'That of the protocol' }),
});
export type Letting = Static<typeof Letting>;

export const lettingViewLabels = { running: 'Laufend', options: 'Optionen', keys: 'Schlüssel außer Haus' } as const;

export const ListedLetting = Type.Object({
  bookingId: Type.String(),
  name: Type.String(),
  phone: Type.String(),
  title: Type.String(),
  state: oneOf('Status', bookingStates),
  timeBegin: nullable(instant('Beginn')),
  timeEnd: nullable(instant('Ende')),
  optionUntil: nullable(date('Option bis')),
  nextStep: oneOf('Nächster Schritt', ['contract', 'acceptance', 'handover', 'return', 'statement', 'keys']),
  keysOut: Type.Array(Type.Object({ name: Type.String(), count: Type.Integer() })),
});
export type ListedLetting = Static<typeof ListedLetting>;

/** What a booker sees of their letting. */
export const Papers = Type.Object({
  booking: PublicStatus,
  optionUntil: nullable(date('Option bis')),
  contract: nullable(Contract),
  statement: nullable(Statement),
  files: Type.Array(Type.Pick(BookingFile, ['id', 'name'])),
});
export type Papers = Static<typeof Papers>;

const token = Type.Optional(text('Link', 100, { description: 'From the mail. A signed-in booker needs none' }));

export const Acceptance = Type.Object({
  token,
  fileId: id('Vertrag', { description: 'The contract that the booker has read' }),
  name: requiredText('Vor- und Nachname'),
});
export type Acceptance = Static<typeof Acceptance>;

export const FileFields = Type.Object({
  kind: oneOf('Art', ['file', 'photo', 'signed'], {
    default: 'file',
    description: '`signed` is the signed copy of the contract, and concludes it',
  }),
  expectedFileId,
});
export type FileFields = Static<typeof FileFields>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;
const change = { access: update, response: Letting } as const;

export const lettingEndpoints = declareEndpoints({
  'GET /api/{tenantId}/lettings': {
    summary: 'The lettings that are under way, the options, or the keys that are still out; the earliest first',
    access: read,
    query: Type.Object({ view: labelled('Ansicht', lettingViewLabels, { default: 'running' }), ...cursorQuery }),
    response: Type.Array(ListedLetting),
  },
  'GET /api/{tenantId}/lettings/template': {
    summary: 'The built-in template of a contract',
    access: 'tenantOwner',
    response: Type.Object({ html: Type.String() }),
  },
  'POST /api/{tenantId}/lettings/template/preview': {
    summary: 'A sample contract from a template',
    access: 'tenantOwner',
    body: Type.Object({ contractTitle: text('Bezeichnung', 60), contractTemplate: text('Vertragsvorlage', 100_000) }),
    produces: 'application/pdf',
  },
  'GET /api/{tenantId}/bookings/{id}/letting': {
    summary: "A booking's option, contract, protocol, final statement and files",
    access: read,
    response: Letting,
  },
  'PUT /api/{tenantId}/bookings/{id}/letting/option': {
    summary: 'Hold a request until the end of a day, and then let it lapse; null takes the limit away',
    body: OptionInput,
    ...change,
  },
  'POST /api/{tenantId}/bookings/{id}/letting/contract': {
    summary: 'Issue the contract, in place of an earlier one, and mail the booker its link',
    body: ContractInput,
    ...change,
  },
  'PUT /api/{tenantId}/bookings/{id}/letting/protocol': {
    summary: 'Record the handover or the return. After the final statement only the keys can change',
    body: ProtocolInput,
    ...change,
  },
  'POST /api/{tenantId}/bookings/{id}/letting/statement': {
    summary: 'Bill readings and damage, set the deposits off, and leave the rest to refund',
    body: StatementInput,
    access: { area: 'manageFinances', actions: ['update'] },
    response: Letting,
  },
  'GET /api/{tenantId}/bookings/{id}/letting/sheet': {
    summary: 'The protocol, with blanks for what is not recorded yet, or the final statement',
    access: read,
    query: Type.Object({ kind: oneOf('Art', ['protocol', 'statement'], { default: 'protocol' }) }),
    produces: 'application/pdf',
  },
  'POST /api/{tenantId}/bookings/{id}/letting/link': {
    summary: 'Mail the booker a new link to the contract and the shared files',
    access: update,
  },
  'POST /api/{tenantId}/bookings/{id}/files': {
    summary: 'File at most 10 MB with a booking, for staff alone',
    access: update,
    upload: FileFields,
    response: BookingFile,
  },
  'PUT /api/{tenantId}/bookings/{id}/files/{fileId}': {
    summary: 'Share a file with the booker, who is told by mail, or take it back',
    access: update,
    body: Type.Object({ isShared: flag('Geteilt') }),
    response: BookingFile,
  },
  'DELETE /api/{tenantId}/bookings/{id}/files/{fileId}': {
    summary: 'Delete a file, unless it is a contract or a photo in the protocol',
    access: update,
  },
  'GET /api/{tenantId}/bookings/{id}/files/{fileId}': {
    summary: 'A file of a booking: for staff any, for its booker a shared one',
    access: 'public',
    query: Type.Object({ token }),
    produces: 'application/octet-stream',
  },
  'GET /api/{tenantId}/bookings/{id}/papers': {
    summary: "The booker's view of the option, the contract, the final statement and the shared files",
    access: 'public',
    query: Type.Object({ token }),
    response: Papers,
  },
  'POST /api/{tenantId}/bookings/{id}/papers/accept': {
    summary: 'Accept the contract as its booker, which releases a request',
    access: 'public',
    body: Acceptance,
    response: Papers,
  },
});
