import type { ReactNode } from 'react';
import { FieldRow, TextField } from '#desktop/renderer/kit.ts';
import type { SectionProps, TenantSection } from '../slots.ts';

function GeneralFields({ tenantId }: SectionProps): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="name" />
        <TextField name="contactName" />
      </FieldRow>
      <TextField name="location" />
      <FieldRow>
        <TextField name="mail" />
        <TextField name="phone" />
      </FieldRow>
      <FieldRow>
        <TextField name="website" />
        <TextField
          name="id"
          label="Kennung (ID)"
          readOnly={tenantId !== undefined}
          hint={
            tenantId === undefined && 'Steht in Links und bleibt für immer, etwa „sportamt“. Leer wird eine vergeben.'
          }
        />
      </FieldRow>
    </>
  );
}

export const generalSection: TenantSection = {
  title: 'Allgemeine Informationen',
  description: 'Name und Kontaktdaten stehen im Portal, in E-Mails und auf Belegen.',
  Content: GeneralFields,
};
