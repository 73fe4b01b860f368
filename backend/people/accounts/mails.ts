import { greeting, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { fullNameOf } from '#common/domain/names.ts';
import type { UserRow } from '../users/tables.ts';

const greet = (user: UserRow): MailBlock => greeting(fullNameOf(user));

/** Without a name: anyone can type any text there, and have it sent to a stranger in the town's name. */
export const verificationMail = ({ mail }: UserRow, token: string): MailContent => ({
  to: mail,
  subject: 'Bitte bestätigen Sie Ihre E-Mail-Adresse',
  blocks: [
    greeting(''),
    { text: 'vielen Dank für Ihre Registrierung. Sobald Sie Ihre Adresse bestätigt haben, können Sie sich anmelden.' },
    { button: 'Adresse bestätigen', url: `/email/verify?token=${token}` },
    { text: 'Der Link gilt 48 Stunden. Wenn Sie sich nicht registriert haben, löschen Sie diese E-Mail bitte.' },
  ],
});

const RESET_WORDING = {
  asked: { subject: 'Ihr neues Passwort', opening: 'Sie möchten Ihr Passwort zurücksetzen.' },
  signedUpAgain: {
    subject: 'Sie haben bereits ein Konto',
    opening: 'Sie wollten sich registrieren, aber zu Ihrer Adresse gibt es bereits ein Konto.',
  },
};

export type ResetOccasion = keyof typeof RESET_WORDING;

export function resetMail(user: UserRow, occasion: ResetOccasion, token: string): MailContent {
  const { subject, opening } = RESET_WORDING[occasion];
  const query = new URLSearchParams({ id: user.mail, token });
  const way =
    user.authType === 'local'
      ? [
          { button: 'Neues Passwort wählen', url: `/password/reset?${query.toString()}` },
          {
            text: 'Der Link gilt eine Stunde. Wenn Sie das nicht waren, müssen Sie nichts tun: Ihr Passwort bleibt, wie es ist.',
          },
        ]
      : [
          { text: 'Ihr Konto hat hier kein eigenes Passwort. Bitte melden Sie sich über Single Sign-on an.' },
          { button: 'Zur Anmeldung', url: '/login' },
        ];
  return { to: user.mail, subject, blocks: [user.isVerified ? greet(user) : greeting(''), { text: opening }, ...way] };
}

export const passwordChangedMail = (user: UserRow): MailContent => ({
  to: user.mail,
  subject: 'Ihr Passwort wurde geändert',
  blocks: [
    greet(user),
    {
      text: 'das Passwort Ihres Kontos wurde soeben geändert. Wenn Sie das nicht waren, setzen Sie es bitte sofort zurück.',
    },
    { button: 'Passwort zurücksetzen', url: '/password/reset' },
  ],
});
