import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { requiredMail, requiredText, secret } from '../schema.ts';
import { profileFields } from './users.ts';

export const PASSWORD_RULE =
  'Passwort benötigt mind. 10 Zeichen, eine Zahl, Groß- und Kleinbuchstaben sowie ein Sonderzeichen';

export const NewPassword = secret('Passwort', {
  minLength: 1,
  pattern: '^(?=.*\\p{Ll})(?=.*\\p{Lu})(?=.*\\d)(?=.*[^\\p{L}\\d]).{10,}$',
  'x-messages': { required: 'Passwort ist erforderlich', pattern: PASSWORD_RULE },
});

export const SignUp = Type.Object({
  id: requiredMail(),
  firstName: requiredText('Vorname', 100),
  lastName: requiredText('Nachname', 100),
  company: Type.Optional(profileFields.company),
  password: NewPassword,
});
export type SignUp = Static<typeof SignUp>;

const token = requiredText('Schlüssel aus der E-Mail');

export const AccountAddress = Type.Object({ id: requiredMail() });

export const ResetRequest = Type.Object({ email: requiredMail() });

/** Needs the mailed `token`, or the `currentPassword` of the signed-in user. */
export const PasswordChange = Type.Object({
  id: requiredMail(),
  password: NewPassword,
  token: Type.Optional(token),
  currentPassword: Type.Optional(secret('Aktuelles Passwort', { minLength: 1 })),
});
export type PasswordChange = Static<typeof PasswordChange>;

export const accountEndpoints = declareEndpoints({
  'POST /auth/signup': {
    summary: 'Open an account and mail its verification link; the answer is the same for an address that has one',
    access: 'public',
    rateLimit: 'mail',
    body: SignUp,
  },
  'POST /auth/verify': {
    summary: 'Verify a mail address with the mailed token',
    access: 'public',
    body: Type.Object({ token }),
  },
  'POST /auth/resendverificationemail': {
    summary: 'Mail the verification link again; the answer is the same for every address',
    access: 'public',
    rateLimit: 'mail',
    body: AccountAddress,
  },
  'POST /auth/reset': {
    summary: 'Mail a link to choose a new password; the answer is the same for every address',
    access: 'public',
    rateLimit: 'mail',
    body: ResetRequest,
  },
  'POST /auth/resetpassword': {
    summary: "Set a new password, which ends the user's other sessions",
    access: 'public',
    rateLimit: 'signIn',
    body: PasswordChange,
  },
});
