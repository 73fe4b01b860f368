import * as Type from 'typebox';
import type { Static } from 'typebox';
import { periodFields } from '../booking/bookings.ts';
import { declareEndpoints } from '../endpoint.ts';
import { flag, id, instant, list, mail, nullable, oneOf, requiredText, text } from '../schema.ts';

export const MOST_RECIPIENTS = 5000;

/** All who are named in any of these ways. */
export const Audience = Type.Partial(
  Type.Object({
    bookingIds: list('Buchungen', id('Buchung'), 10_000, { description: 'Whatever their state' }),
    recurringBookingIds: list('Serien', id('Serie'), 2000, { description: 'Their dates that are to come' }),
    customerIds: list('Kunden', id('Kunde'), MOST_RECIPIENTS),
    bookableIds: list('Räume', id('Raum'), 500, {
      description: 'Who uses them, their parts or their wholes in the period. With a period and none, all rooms',
    }),
    timeBegin: instant('Von'),
    timeEnd: instant('Bis'),
  }),
);
export type Audience = Static<typeof Audience>;

export const MessageInput = Type.Object({
  ...Audience.properties,
  subject: requiredText('Betreff', 200),
  text: requiredText('Nachricht', 10_000),
  listsDates: flag('Betroffene Termine auflisten', { default: true }),
  exceptMails: list('Ausgenommene Adressen', mail(), MOST_RECIPIENTS, { default: [] }),
  fingerprint: Type.Optional(text('Vorschau', 64, { description: "The preview's. Without it nothing is sent" })),
});
export type MessageInput = Static<typeof MessageInput>;

export const Recipient = Type.Object({
  mail: Type.String(),
  alsoTo: Type.Array(Type.String(), { description: 'The other people of its club who share the mail' }),
  obstacle: nullable(oneOf('Hindernis', ['noMail', 'unproved']), { description: 'Why it gets no mail' }),
  name: Type.String({ description: 'Who is greeted' }),
  titles: Type.Array(Type.String(), { description: 'The clubs or persons that it books for' }),
  phone: Type.String(),
  dateCount: Type.Integer(),
  dates: Type.Array(Type.Object({ id: Type.String(), ...periodFields, title: Type.String() }), {
    description: 'The first ones, which its mail lists',
  }),
});
export type Recipient = Static<typeof Recipient>;

const update = { area: 'manageBookings', actions: ['update'] } as const;

export const messageEndpoints = declareEndpoints({
  'POST /api/{tenantId}/messages/preview': {
    summary: 'Who a message would reach, and who not; nothing is stored',
    access: update,
    body: Audience,
    response: Type.Object({ recipients: Type.Array(Recipient), fingerprint: Type.String() }),
  },
  'POST /api/{tenantId}/messages': {
    summary: 'Send each recipient of the preview one mail, or nobody if that has changed',
    access: update,
    body: MessageInput,
    response: Type.Object({ mailCount: Type.Integer() }),
  },
});
