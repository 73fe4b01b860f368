import { PermanentFailure } from '#backend/jobs/failures.ts';

type SmtpError = Error & { code?: string; command?: string; responseCode?: number };

/** The first that fits the error's code, command and message names the cause. */
const CAUSES: [RegExp, string][] = [
  [/^(ENOTFOUND|EAI_AGAIN|EDNS)/, 'Der Name des Mailservers ist unbekannt.'],
  [/^(EAUTH|ENOAUTH)/, 'Der Mailserver lehnt Benutzername oder Passwort ab.'],
  [/^\w+ RCPT TO/, 'Der Mailserver lehnt den Empfänger ab.'],
  [/^\w+ MAIL FROM/, 'Der Mailserver lehnt die Absenderadresse ab.'],
  [/^EMESSAGE/, 'Der Mailserver lehnt die Nachricht ab.'],
  [/ECONNREFUSED/, 'Der Mailserver nimmt auf diesem Port keine Verbindung an.'],
  [/certificate/i, 'Das Zertifikat des Mailservers ist nicht vertrauenswürdig.'],
  [/^ETLS|SSL routines/, 'Der Mailserver bietet die gewählte Verschlüsselung auf diesem Port nicht an.'],
  [/^ETIMEDOUT/, 'Der Mailserver antwortet nicht. Bitte prüfen Sie Adresse, Port und Verschlüsselung.'],
];

/** Puts the cause in German before the server's own words. Only a refused recipient is not worth another try. */
export function explainSmtpFailure(error: unknown): Error {
  if (error instanceof PermanentFailure) return error;
  const { code, command, responseCode = 0, message } = error as SmtpError;
  const [, cause = 'Die Verbindung zum Mailserver ist fehlgeschlagen.'] =
    CAUSES.find(([pattern]) => pattern.test(`${code} ${command} ${message}`)) ?? [];
  const Failure = command === 'RCPT TO' && responseCode >= 500 ? PermanentFailure : Error;
  return new Failure(`${cause} (${message.trim().slice(0, 300)})`);
}
