import { HTMLSelect, SegmentedControl } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { MailAccount } from '#common/api/platform/mail.ts';
import { encryptionOf, usualPorts, type Encryption } from '#common/domain/mail-account.ts';
import { Field, FieldRow, NumberField, optionsOf, SecretField, TextField } from '#desktop/renderer/kit.ts';

const ENCRYPTIONS = optionsOf<Encryption>({ starttls: 'STARTTLS', tls: 'SSL/TLS', none: 'Keine' });

const WAYS = optionsOf({ smtp: 'SMTP', graph: 'Microsoft Graph' });

function SmtpFields(): ReactNode {
  const { setValue } = useFormContext<MailAccount>();
  const account = useWatch<MailAccount>();
  const encryption = encryptionOf(account);

  function choose(chosen: Encryption): void {
    const options = { shouldDirty: true };
    setValue('noreplyStarttls', chosen === 'starttls', options);
    setValue('noreplyImplicitTls', chosen === 'tls', options);
    if (account.noreplyPort === usualPorts[encryption]) setValue('noreplyPort', usualPorts[chosen], options);
  }

  return (
    <>
      <FieldRow>
        <TextField name="noreplyHost" isRequired placeholder="mail.musterstadt.example" />
        <Field
          name="noreplyStarttls"
          label="Verschlüsselung"
          hint={encryption === 'none' && 'Nur für Server ohne Anmeldung. Nachrichten sind unterwegs lesbar.'}
        >
          {({ control }) => (
            <HTMLSelect
              fill
              {...control}
              options={ENCRYPTIONS}
              value={encryption}
              onChange={({ target }) => choose(target.value as Encryption)}
            />
          )}
        </Field>
        <NumberField name="noreplyPort" placeholder={String(usualPorts[encryption])} />
      </FieldRow>
      <FieldRow>
        <TextField name="noreplyUser" />
        <SecretField name="noreplyPassword" />
      </FieldRow>
    </>
  );
}

/** The account that mail is sent through, for a tenant or the instance. */
export function MailAccountFields(): ReactNode {
  const isGraph = useWatch<MailAccount, 'noreplyUseGraphApi'>({ name: 'noreplyUseGraphApi' });
  return (
    <>
      <FieldRow>
        <TextField name="noreplyMail" isRequired />
        <TextField name="noreplyDisplayName" />
      </FieldRow>
      <Field<boolean> name="noreplyUseGraphApi" hasOwnLabel>
        {({ onChange }) => (
          <SegmentedControl
            inline
            aria-label="Versandweg"
            options={WAYS}
            value={isGraph ? 'graph' : 'smtp'}
            onValueChange={(way) => onChange(way === 'graph')}
          />
        )}
      </Field>
      {isGraph ? (
        <>
          <FieldRow>
            <TextField name="noreplyGraphTenantId" isRequired />
            <TextField name="noreplyGraphClientId" isRequired />
          </FieldRow>
          <SecretField
            name="noreplyGraphClientSecret"
            isRequired
            hint="Die App-Registrierung braucht die Anwendungsberechtigung „Mail.Send“ für das Postfach der Absenderadresse."
          />
        </>
      ) : (
        <SmtpFields />
      )}
    </>
  );
}
