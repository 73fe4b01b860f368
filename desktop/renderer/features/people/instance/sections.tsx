import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Instance } from '#common/api/people/instance.ts';
import { MailAccountFields } from '#desktop/renderer/features/platform/mail/account-fields.tsx';
import { MailTrial } from '#desktop/renderer/features/platform/mail/mail-trial.tsx';
import { MailTemplateField } from '#desktop/renderer/features/platform/mail/template-field.tsx';
import { FieldRow, SwitchField, TextAreaField, TextField, type FormSection } from '#desktop/renderer/kit.ts';
import { ssoSection } from '../sso/settings-section.tsx';
import { UserListField } from './user-list-field.tsx';

function MailFields(): ReactNode {
  const isEnabled = useWatch<Instance, 'mailEnabled'>({ name: 'mailEnabled' });
  return (
    <>
      <TextField
        name="mailAddress"
        hint="Erfährt höchstens einmal am Tag von Nachrichten, die nicht zugestellt werden konnten."
      />
      <SwitchField
        name="mailEnabled"
        hint={
          !isEnabled &&
          'Solange das aus ist, gilt der Mailserver des Betreibers. Ohne einen werden E-Mails nur als Dateien abgelegt.'
        }
      />
      {isEnabled && <MailAccountFields />}
      <MailTemplateField name="mailTemplate" fallback="Leer gilt die Standardvorlage." />
      <MailTrial />
    </>
  );
}

function TenantCreatorFields(): ReactNode {
  const isOpenToAll = useWatch<Instance, 'allowAllUsersToCreateTenant'>({ name: 'allowAllUsersToCreateTenant' });
  return (
    <>
      <SwitchField
        name="allowAllUsersToCreateTenant"
        hint="Das gilt auch für alle, die sich im Portal selbst registrieren."
      />
      {!isOpenToAll && <UserListField name="allowedUsersToCreateTenant" empty="Bisher nur die Besitzer der Instanz." />}
    </>
  );
}

export const instanceSections: FormSection[] = [
  {
    title: 'Kontakt',
    description: 'Steht im Portal und unter E-Mails, die zu keinem Mandanten gehören.',
    content: (
      <>
        <TextAreaField name="contactAddress" />
        <TextField name="contactUrl" />
      </>
    ),
  },
  {
    title: 'Weiterleitungen',
    description: 'Die Links in der Fußzeile des Portals.',
    content: (
      <>
        <FieldRow>
          <TextField name="dataProtectionUrl" />
          <TextField name="legalNoticeUrl" />
        </FieldRow>
        <FieldRow>
          <TextField name="accessibilityUrl" />
          <TextField name="downloadsUrl" />
        </FieldRow>
      </>
    ),
  },
  {
    title: 'Darstellung',
    content: (
      <>
        <FieldRow>
          <TextField name="pageTitlePrefix" placeholder="Belegwerk" hint="Steht im Titel jedes Fensters und Tabs." />
          <TextField
            name="feedbackUrl"
            placeholder="https://… oder mailto:…"
            hint="Leer gibt es keinen Feedback-Knopf."
          />
        </FieldRow>
        <SwitchField name="isTestSystem" hint="Ein Banner im Portal und in der Verwaltung weist darauf hin." />
        <FieldRow>
          <TextField name="mapTileUrl" hint="Karten laden erst nach einem Klick. Leer gibt es keine." />
          <TextField name="mapAttribution" />
        </FieldRow>
      </>
    ),
  },
  {
    title: 'E-Mail-Konfiguration',
    description: 'Für Nachrichten zum Konto und für alle Mandanten ohne eigenen Mailserver.',
    content: <MailFields />,
  },
  {
    title: 'Besitzer',
    description: 'Besitzer der Instanz haben alle Rechte in allen Mandanten.',
    content: <UserListField name="ownerUserIds" isLabelHidden empty="Die Instanz braucht mindestens einen Besitzer." />,
  },
  {
    title: 'Mandanten',
    description: 'Wer einen Mandanten anlegt, wird dessen Besitzer.',
    content: <TenantCreatorFields />,
  },
  {
    title: 'Zweiter Faktor',
    description: 'Ein Code aus einer Authenticator-App, zusätzlich zum Passwort. Freiwillig kann ihn jeder einrichten.',
    content: (
      <SwitchField
        name="requiresSecondFactor"
        hint="Wer noch keinen hat, wird sofort durch die Einrichtung geführt. Ein Programm, das sich mit einem Passwort anmeldet, braucht vorher ein Token. Für Single Sign-on und für Bürger ändert sich nichts."
      />
    ),
  },
  ssoSection,
];
