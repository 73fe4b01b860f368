import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { KeycloakApplication, type Instance } from '#common/api/people/instance.ts';
import type { JsonSchema } from '#common/validation/json-schema.ts';
import { tidy } from '#common/validation/tidy.ts';
import {
  Facts,
  FieldRow,
  platform,
  SecretField,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useTenants,
  type FormSection,
} from '#desktop/renderer/kit.ts';
import './sso.css';

const ENTRY = 'applications.0';
const MAPPINGS = `${ENTRY}.roleMapping.roles` as const;

function RoleMappings(): ReactNode {
  const { setValue } = useFormContext<Instance>();
  const { fields, append, remove } = useFieldArray<Instance, typeof MAPPINGS>({ name: MAPPINGS });
  const { active, roles: rows } = useWatch<Instance, `${typeof ENTRY}.roleMapping`>({ name: `${ENTRY}.roleMapping` });
  const tenants = useTenants().map(({ id, name }) => ({ value: id, label: name }));
  const roles = useApi('GET /api/roles', {}).data ?? [];

  return (
    <>
      <SwitchField
        name={`${ENTRY}.roleMapping.active`}
        hint="Eine so zugewiesene Rolle entfällt binnen fünf Minuten, wenn Keycloak sie entzieht. Von Hand vergebene bleiben."
      />
      {fields.map(({ id }, index) => {
        const shared = { disabled: !active, isLabelHidden: index > 0 };
        const offered = roles.filter(({ tenantId }) => tenantId === rows[index]?.tenantId);
        return (
          <div key={id} className="role-mapping" data-first={index === 0}>
            <div onChange={() => setValue(`${MAPPINGS}.${index}.tenantRoleId`, '')}>
              <SelectField {...shared} name={`${MAPPINGS}.${index}.tenantId`} options={tenants} />
            </div>
            <TextField {...shared} name={`${MAPPINGS}.${index}.keycloakRole`} />
            <SelectField
              {...shared}
              name={`${MAPPINGS}.${index}.tenantRoleId`}
              options={offered.map((role) => ({ value: role.id, label: role.name }))}
            />
            <Button
              variant="minimal"
              icon="trash"
              title="Rollenzuweisung löschen"
              aria-label="Rollenzuweisung löschen"
              onClick={() => remove(index)}
            />
          </div>
        );
      })}
      <div>
        <Button
          icon="plus"
          text="Weitere Rollenzuweisung hinzufügen"
          disabled={!active}
          onClick={() => append({ tenantId: '', keycloakRole: '', tenantRoleId: '' })}
        />
      </div>
    </>
  );
}

function SsoFields(): ReactNode {
  const { setValue } = useFormContext<Instance>();
  const applications = useWatch<Instance, 'applications'>({ name: 'applications' });
  if (applications.length === 0) {
    const entry = tidy(KeycloakApplication as JsonSchema, { id: 'keycloak', active: true }) as KeycloakApplication;
    return (
      <div>
        <Button
          icon="key"
          text="Keycloak einrichten"
          onClick={() => setValue('applications', [entry], { shouldDirty: true })}
        />
      </div>
    );
  }
  const addresses = (...lines: string[]): ReactNode =>
    lines.map((line) => (
      <div key={line} className="code">
        {line}
      </div>
    ));
  return (
    <>
      <SwitchField
        name={`${ENTRY}.active`}
        hint="Kommen die Konten aus Active Directory oder LDAP, muss in Keycloak unter „User federation“ der Schalter „Trust Email“ an sein."
      />
      <FieldRow>
        <TextField name={`${ENTRY}.serverUrl`} placeholder="https://sso.musterstadt.example" />
        <TextField name={`${ENTRY}.realm`} />
      </FieldRow>
      <TextField name={`${ENTRY}.publicClient`} hint="Ein öffentlicher Client. Tragen Sie dort diese Adressen ein:" />
      <Facts
        facts={[
          ['Nach der Anmeldung', addresses(platform.portalUrl('/login/sso'), 'http://127.0.0.1/callback')],
          ['Nach der Abmeldung', addresses(platform.portalUrl('/login'))],
        ]}
      />
      <FieldRow>
        <TextField name={`${ENTRY}.privateClient`} hint="Optional. Mit ihm bestätigt Keycloak jedes Token selbst." />
        <SecretField name={`${ENTRY}.privateClientSecret`} />
      </FieldRow>
      <RoleMappings />
    </>
  );
}

export const ssoSection: FormSection = {
  title: 'Single Sign-on',
  description: 'Anmeldung über Keycloak, im Portal und in der Verwaltung.',
  content: <SsoFields />,
};
