import type { ReactNode } from 'react';
import { SwitchField, TextField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';
import { useApplication } from './application.tsx';

function OnSiteFields(): ReactNode {
  const { path, application } = useApplication('onSite');
  return (
    <>
      <SwitchField
        name={`${path}.active`}
        label="Zahlung vor Ort neben den anderen Zahlungsarten anbieten"
        hint="Solange das Portal keine andere Zahlungsart anbietet, wird immer vor Ort bezahlt."
      />
      {application.active && <TextField name={`${path}.title`} label="Bezeichnung im Portal" />}
    </>
  );
}

export const onSiteSection: TenantSection = {
  title: 'Zahlung vor Ort',
  description: 'Wer vor Ort zahlt, erhält keine Rechnung zum Überweisen, sondern den Beleg nach der Zahlung.',
  Content: OnSiteFields,
};
