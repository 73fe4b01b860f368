/** What a customer and a booking have in common. */

import * as Type from 'typebox';
import type { Static } from 'typebox';
import { mail, text } from '../schema.ts';

export const Contact = Type.Object({
  name: text('Name'),
  company: text('Firma oder Verein'),
  mail: mail(),
  phone: text('Telefon', 50),
  street: text('Straße und Hausnummer'),
  zipCode: text('Postleitzahl', 20),
  location: text('Ort', 100),
  comment: text('Kommentar', 2000),
});
export type Contact = Static<typeof Contact>;

export const MOST_NOTE_LENGTH = 2000;

export const internalNote = text('Interne Notiz', MOST_NOTE_LENGTH, {
  description: 'For staff; no booker ever receives it',
});
