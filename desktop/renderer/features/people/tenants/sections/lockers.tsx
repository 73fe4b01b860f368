import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { client, FieldRow, SecretField, SwitchField, TextField } from '#desktop/renderer/kit.ts';
import type { SectionProps, TenantSection } from '../slots.ts';
import { ConnectionTest, useApplication } from './application.tsx';

function ParevaFields({ tenantId }: SectionProps): ReactNode {
  const { path, application } = useApplication('pareva');
  return (
    <div role="group" aria-label="Pareva" className="stack">
      <SwitchField name={`${path}.active`} label="Pareva" />
      {application.active && (
        <>
          <FieldRow>
            <TextField name={`${path}.serverUrl`} placeholder="https://" />
            <TextField name={`${path}.lockerId`} />
          </FieldRow>
          <FieldRow>
            <TextField name={`${path}.user`} />
            <SecretField name={`${path}.password`} />
          </FieldRow>
          {tenantId && (
            <ConnectionTest
              application={application}
              hint="Fragt nach freien Fächern und speichert nichts."
              run={async (body) => {
                const { freeSizes } = await client('POST /api/{tenantId}/lockers/connection-test', {
                  params: { tenantId },
                  body,
                });
                const free =
                  freeSizes.length > 0
                    ? `Freie Fachgrößen: ${uniq(freeSizes).join(', ')}.`
                    : 'Zurzeit ist kein Fach frei.';
                return `Die Verbindung steht. ${free}`;
              }}
            />
          )}
        </>
      )}
    </div>
  );
}

export const lockersSection: TenantSection = {
  title: 'Schließsysteme',
  description:
    'Ist eine Buchung freigegeben und bezahlt, wird ihr Fach gemietet. Die Fächer ordnen Sie am Buchungsobjekt zu.',
  isNeeded: ({ capabilities = [], applications = [] }) =>
    capabilities.includes('lockers') || applications.some(({ id, active }) => id === 'pareva' && active),
  Content: ParevaFields,
};
