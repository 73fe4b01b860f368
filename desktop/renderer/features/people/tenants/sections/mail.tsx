import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { TenantInput } from '#common/api/people/tenants.ts';
import { MailAccountFields } from '#desktop/renderer/features/platform/mail/account-fields.tsx';
import { MailTrial } from '#desktop/renderer/features/platform/mail/mail-trial.tsx';
import { MailTemplateField } from '#desktop/renderer/features/platform/mail/template-field.tsx';
import { SwitchField } from '#desktop/renderer/kit.ts';
import type { SectionProps, TenantSection } from '../slots.ts';

function MailFields({ tenantId }: SectionProps): ReactNode {
  const usesInstanceMail = useWatch<TenantInput, 'useInstanceMail'>({ name: 'useInstanceMail' });
  return (
    <>
      <SwitchField name="useInstanceMail" hint="Antworten gehen in jedem Fall an die E-Mail-Adresse des Mandanten." />
      {!usesInstanceMail && <MailAccountFields />}
      <MailTemplateField name="genericMailTemplate" fallback="Leer gilt die Vorlage der Instanz." />
      {tenantId && <MailTrial tenantId={tenantId} />}
    </>
  );
}

export const mailSection: TenantSection = { title: 'E-Mail-Konfiguration', Content: MailFields };
