import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Tenant } from '#common/api/people/tenants.ts';
import { parseLocation } from '#common/domain/tenant-address.ts';
import { FieldRow, TextField } from '#desktop/renderer/kit.ts';
import type { SectionProps, TenantSection } from '../slots.ts';

/** While they are empty, the parts show what a save would read from the free text. */
function AddressFields(): ReactNode {
  const { location = '' } = useWatch<Tenant>();
  const read = parseLocation(location);
  return (
    <FieldRow>
      <TextField name="street" placeholder={read.street} hint="Für E-Rechnungen; folgt der Adresse." />
      <TextField name="zipCode" placeholder={read.zipCode} />
      <TextField name="town" placeholder={read.town} />
    </FieldRow>
  );
}

function GeneralFields({ tenantId }: SectionProps): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="name" />
        <TextField name="contactName" />
      </FieldRow>
      <TextField name="location" placeholder="etwa: Markt 1, 01067 Musterstadt" />
      {tenantId !== undefined && <AddressFields />}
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
            tenantId === undefined &&
            'Steht in Links und bleibt für immer, etwa „sportamt“. Sie können das Feld leer lassen.'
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
