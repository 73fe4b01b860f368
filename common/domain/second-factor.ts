/** What the admin app and the portal both say about the second factor. */

export const secondFactorTexts = {
  purpose:
    'Mit einem zweiten Faktor genügt Ihr Passwort allein nicht mehr: Zur Anmeldung gehört dann auch ein Code aus einer Authenticator-App.',
  required:
    'Wer in der Verwaltung arbeitet, braucht hier außer dem Passwort einen Code aus einer Authenticator-App. Die Einrichtung dauert zwei Minuten.',
  codeHint: 'Sechs Ziffern aus Ihrer Authenticator-App. Ohne die App geht auch ein Wiederherstellungscode.',
  lost: 'Beides verloren? Wer diese Plattform betreut, kann Ihren zweiten Faktor zurücksetzen.',
  scan: 'Fügen Sie in einer Authenticator-App auf Ihrem Telefon ein Konto hinzu und scannen Sie diesen QR-Code.',
  keepCodes:
    'Mit diesen Codes melden Sie sich an, wenn Ihr Telefon fehlt. Jeder gilt einmal. Bewahren Sie sie getrennt vom Telefon auf: Sie werden nur jetzt gezeigt.',
  appUnusable:
    'Die Codes Ihrer App gelten nicht mehr, weil der Server einen neuen Schlüssel hat. Bitte richten Sie die App mit einem Wiederherstellungscode neu ein.',
};

export const RECOVERY_FILE_NAME = 'Wiederherstellungscodes.txt';

export const writeRecoveryFile = (mail: string, codes: readonly string[]): string =>
  [`Wiederherstellungscodes für ${mail}`, 'Jeder Code gilt einmal.', '', ...codes, ''].join('\r\n');

/** Puts a secret or a code into groups of four, for reading and typing. */
export const groupInFours = (text: string, separator = ' '): string => text.replace(/.{4}(?=.)/g, `$&${separator}`);
