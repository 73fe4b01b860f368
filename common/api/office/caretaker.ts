import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { SeenVersion } from '../platform/dependents.ts';
import {
  date,
  flag,
  id,
  idOnSave,
  instant,
  list,
  nullable,
  oneOf,
  requiredMail,
  timeOfDay,
  version,
} from '../schema.ts';

const bookableIds = list('Räume', id('Buchungsobjekt'), 200, {
  default: [],
  description: 'Each with its parts and wholes; empty is all',
});

const SheetEntry = Type.Object({
  times: Type.String({ description: 'Within this day, such as `18:00–20:00`' }),
  place: Type.String({ description: 'What is booked' }),
  who: Type.String(),
  phone: Type.String(),
  note: Type.String(),
});
export type SheetEntry = Static<typeof SheetEntry>;

export const SheetDay = Type.Object({ date: date('Tag'), entries: Type.Array(SheetEntry) });
export type SheetDay = Static<typeof SheetDay>;

const MOST_SHEET_DAYS = 7;

const mailFields = {
  mail: requiredMail(),
  bookableIds,
  span: oneOf('Umfang', ['day', 'week'], { default: 'day', description: 'Today, or today until Sunday' }),
  sendTime: timeOfDay('Uhrzeit', {
    default: '06:00',
    pattern: '^([01]\\d|2[0-3]):[0-5]\\d$',
  }),
  isActive: flag('Jeden Tag senden', { default: true }),
};

export const CaretakerMail = Type.Object({
  id: id('ID'),
  ...mailFields,
  nextAt: nullable(instant('Nächster Versand')),
  version,
});
export type CaretakerMail = Static<typeof CaretakerMail>;

export const CaretakerMailInput = Type.Object({ id: idOnSave, ...mailFields, version: Type.Optional(version) });
export type CaretakerMailInput = Static<typeof CaretakerMailInput>;

const read = { area: 'manageBookings', actions: ['read'] } as const;
const update = { area: 'manageBookings', actions: ['update'] } as const;

export const caretakerEndpoints = declareEndpoints({
  'GET /api/{tenantId}/caretaker-sheet': {
    summary: 'Who comes when and where, day by day. Needs the right to read all bookings',
    access: read,
    query: Type.Object({
      startDate: date('Erster Tag'),
      days: Type.Integer({ title: 'Tage', minimum: 1, maximum: MOST_SHEET_DAYS, default: 1 }),
      bookableIds: Type.Optional(bookableIds),
    }),
    response: Type.Array(SheetDay),
  },
  'GET /api/{tenantId}/caretaker-mails': {
    summary: 'Who gets the sheet by mail',
    access: read,
    response: Type.Array(CaretakerMail),
  },
  'PUT /api/{tenantId}/caretaker-mails': {
    summary: 'Add or change a recipient. Needs the right to update all bookings',
    access: update,
    body: CaretakerMailInput,
    response: CaretakerMail,
  },
  'POST /api/{tenantId}/caretaker-mails/{id}/send': { summary: 'Send the sheet now, out of turn', access: update },
  'DELETE /api/{tenantId}/caretaker-mails/{id}': { summary: 'Remove a recipient', access: update, query: SeenVersion },
});
