import * as Type from 'typebox';
import type { Static } from 'typebox';
import { declareEndpoints } from '../endpoint.ts';
import { count, flag, mail, nullable, oneOf, secret, text } from '../schema.ts';

/** The account that mail is sent through. A tenant and the instance each have one. */
export const mailAccountFields = {
  noreplyMail: mail('Absenderadresse'),
  noreplyDisplayName: text('Absendername'),
  noreplyHost: text('SMTP-Server'),
  noreplyPort: nullable(count('Port', { minimum: 1, maximum: 65_535 })),
  noreplyUser: text('Benutzername'),
  noreplyPassword: secret('Passwort'),
  noreplyStarttls: flag('STARTTLS'),
  noreplyImplicitTls: flag('SSL/TLS', { description: 'TLS from the first byte; implied by port 465' }),
  noreplyUseGraphApi: flag('Microsoft Graph verwenden'),
  noreplyGraphTenantId: text('Verzeichnis-ID'),
  noreplyGraphClientId: text('Client-ID'),
  noreplyGraphClientSecret: secret('Client-Secret'),
};

export type MailAccount = Static<Type.TObject<typeof mailAccountFields>>;

export const mailTemplate = text('E-Mail-Vorlage', 100_000, { description: 'HTML in Liquid; empty for the default' });

/** Unsaved mail settings. What is left out, and a masked secret, is taken from the saved ones. */
export const TenantMailDraft = Type.Partial(
  Type.Object({
    useInstanceMail: flag('E-Mail-Konfiguration der Instanz verwenden'),
    genericMailTemplate: mailTemplate,
    ...mailAccountFields,
  }),
);
export type TenantMailDraft = Static<typeof TenantMailDraft>;

export const InstanceMailDraft = Type.Partial(
  Type.Object({ mailEnabled: flag('E-Mail-Versand aktivieren'), mailTemplate, ...mailAccountFields }),
);
export type InstanceMailDraft = Static<typeof InstanceMailDraft>;

export const MailPreview = Type.Object({ html: Type.String(), text: Type.String() });
export type MailPreview = Static<typeof MailPreview>;

export const TestMailResult = Type.Object({
  to: Type.String(),
  isWrittenToFile: Type.Boolean({ description: 'No mail server is set up' }),
});
export type TestMailResult = Static<typeof TestMailResult>;

/** Whether mail leaves at all. */
export const MailState = Type.Object({
  state: oneOf('Versand', ['sending', 'paused', 'noServer']),
  cause: Type.String({ description: 'Why the account is paused' }),
});
export type MailState = Static<typeof MailState>;

const state = { summary: 'Whether mail leaves, and if not, why', response: MailState };
const preview = { summary: 'A sample mail in the given template', response: MailPreview };
const test = { summary: 'Send the caller a sample mail with the given settings', response: TestMailResult };

export const mailEndpoints = declareEndpoints({
  'GET /api/{tenantId}/mail/state': { ...state, access: 'staff' },
  'GET /api/instances/mail/state': { ...state, access: 'instanceOwner' },
  'POST /api/{tenantId}/mail/preview': { ...preview, access: 'tenantOwner', body: TenantMailDraft },
  'POST /api/{tenantId}/mail/test': { ...test, access: 'tenantOwner', body: TenantMailDraft },
  'POST /api/instances/mail/preview': { ...preview, access: 'instanceOwner', body: InstanceMailDraft },
  'POST /api/instances/mail/test': { ...test, access: 'instanceOwner', body: InstanceMailDraft },
});
