import { PermanentFailure } from '../../jobs/failures.ts';
import { PrivateAddressError } from '../../network/network-guard.ts';
import { SetupFault } from './setup-fault.ts';

type SmtpError = Error & { code?: string; command?: string; responseCode?: number };

/** Many servers hold back what they have against the client or the sender until the recipient or the text is sent. */
const NO_RELAYING =
  /relay(ing)?( access| attempt)?( is)? (denied|not permitted|not allowed|prohibited)|(unable|not permitted) to relay|(client host|helo command) rejected/i;
const NO_SIGN_IN = /: 530[ -]|\b5\.7\.57\b/;
const WRONG_SENDER = /sender address rejected|sender verify failed|SendAsDenied|\b5\.7\.60\b/i;

/** The first that fits the error's code, command and message names the cause. A plain `Error` is tried again. */
const CAUSES: [RegExp, new (message: string) => Error, string][] = [
  [/^(ENOTFOUND|EAI_AGAIN|EDNS)/, Error, 'Der Name des Mailservers ist unbekannt.'],
  [/^(EAUTH|ENOAUTH)/, SetupFault, 'Der Mailserver lehnt Benutzername oder Passwort ab.'],
  [NO_RELAYING, SetupFault, 'Der Mailserver leitet für diese Installation keine E-Mails weiter.'],
  [NO_SIGN_IN, SetupFault, 'Der Mailserver verlangt eine Anmeldung oder Verschlüsselung.'],
  [WRONG_SENDER, SetupFault, 'Der Mailserver lehnt die Absenderadresse ab.'],
  [/^\w+ RCPT TO|^EENVELOPE API Invalid recipient/, PermanentFailure, 'Der Mailserver lehnt den Empfänger ab.'],
  [/^EMESSAGE|^\w+ DATA|^\w+ MAIL FROM.*: 552/, PermanentFailure, 'Der Mailserver lehnt die Nachricht ab.'],
  [/^\w+ MAIL FROM/, SetupFault, 'Der Mailserver lehnt die Absenderadresse ab.'],
  [/ECONNREFUSED/, Error, 'Der Mailserver nimmt auf diesem Port keine Verbindung an.'],
  [/certificate/i, SetupFault, 'Das Zertifikat des Mailservers ist nicht vertrauenswürdig.'],
  [
    /^ETLS STARTTLS|SSL routines/,
    SetupFault,
    'Der Mailserver bietet die gewählte Verschlüsselung auf diesem Port nicht an. Ein Passwort wird nur verschlüsselt gesendet.',
  ],
  [/^\w+ (CONN|EHLO|HELO) .*[:=] ?5\d\d[ -]/, SetupFault, 'Der Mailserver weist diese Installation ab.'],
  [/^ETIMEDOUT/, Error, 'Der Mailserver antwortet nicht. Bitte prüfen Sie Adresse, Port und Verschlüsselung.'],
];

/** Puts the cause in German before the server's own words. A reply from 400 to 499 always asks for another try. */
export function explainSmtpFailure(error: unknown): Error {
  if (error instanceof PrivateAddressError) return new SetupFault(error.message);
  const { code, command, responseCode = 0, message } = error as SmtpError;
  // A visitor chooses the address that the server repeats, and must not be able to pause the account with it.
  const symptoms = `${code} ${command} ${message.replace(/\S+@\S+/g, '')}`;
  const [, Failure = Error, cause = 'Die Verbindung zum Mailserver ist fehlgeschlagen.'] =
    CAUSES.find(([pattern]) => pattern.test(symptoms)) ?? [];
  const explained = `${cause} (${message.trim().slice(0, 300)})`;
  return responseCode >= 400 && responseCode < 500 ? new Error(explained) : new Failure(explained);
}

/** A server that takes a mail for only some recipients reports success. Trying again by itself would flood the others. */
export function assertAllAccepted({ rejected }: { rejected: unknown[] }): void {
  if (rejected.length > 0)
    throw new PermanentFailure(
      `Der Mailserver lehnt ${rejected.join(', ')} ab. Die übrigen Empfänger haben die E-Mail erhalten.`,
    );
}
