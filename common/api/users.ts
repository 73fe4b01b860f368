import * as Type from 'typebox';
import type { Static } from 'typebox';
import { flag, instant, oneOf, requiredMail, text, version } from './schema.ts';

export const profileFields = {
  firstName: text('Vorname', 100),
  lastName: text('Nachname', 100),
  company: text('Firma'),
  phone: text('Telefon', 50),
  address: text('Straße und Hausnummer'),
  zipCode: text('Postleitzahl', 20),
  city: text('Ort', 100),
};

export const User = Type.Object({
  id: requiredMail(),
  ...profileFields,
  isVerified: flag('Verifiziert'),
  isSuspended: flag('Suspendiert'),
  authType: oneOf('Anmeldeart', ['local', 'keycloak']),
  created: instant('Beigetreten'),
  version,
});
export type User = Static<typeof User>;
