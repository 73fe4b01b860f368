import * as Type from 'typebox';
import type { Static } from 'typebox';
import { count, flag, mail, nullable, secret, text } from './schema.ts';

/** The account that mail is sent through. A tenant and the instance each have one. */
export const mailAccountFields = {
  noreplyMail: mail('Absenderadresse'),
  noreplyDisplayName: text('Absendername'),
  noreplyHost: text('SMTP-Server'),
  noreplyPort: nullable(count('Port', { minimum: 1, maximum: 65_535 })),
  noreplyUser: text('Benutzername'),
  noreplyPassword: secret('Passwort'),
  noreplyStarttls: flag('STARTTLS'),
  noreplyUseGraphApi: flag('Microsoft Graph verwenden'),
  noreplyGraphTenantId: text('Verzeichnis-ID'),
  noreplyGraphClientId: text('Client-ID'),
  noreplyGraphClientSecret: secret('Client-Secret'),
};

export type MailAccount = Static<Type.TObject<typeof mailAccountFields>>;
