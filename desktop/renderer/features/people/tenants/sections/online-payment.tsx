import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import {
  HOLD_MINUTES,
  onlineProviders,
  paymentModeLabels,
  type OnlineProvider,
} from '#common/domain/payment-methods.ts';
import {
  client,
  FieldRow,
  optionsOf,
  SecretField,
  SelectField,
  SwitchField,
  TextField,
} from '#desktop/renderer/kit.ts';
import type { SectionProps, TenantSection } from '../slots.ts';
import { ConnectionTest, useApplication } from './application.tsx';

const LABELS: Record<OnlineProvider, { name: string; merchant: string; project: string; secret: string }> = {
  giroCockpit: {
    name: 'S-Public Services (GiroCockpit)',
    merchant: 'Kundennummer',
    project: 'Projektnummer',
    secret: 'Schlüssel',
  },
  pmPayment: {
    name: 'pmPayment',
    merchant: 'Amtlicher Gemeindeschlüssel',
    project: 'Verfahren',
    secret: 'Salt-Passwort',
  },
};

const MODES = optionsOf(paymentModeLabels);

function ProviderFields({ provider, tenantId }: { provider: OnlineProvider; tenantId: string | undefined }): ReactNode {
  const { path, application } = useApplication(provider);
  const { active, isDemo, paymentMerchantId, paymentProjectId, paymentSecret, paymentMode } = application;
  const { name, merchant, project, secret } = LABELS[provider];
  const usesTestPage = isDemo && !paymentMerchantId;
  const isComplete = paymentMerchantId && paymentProjectId && paymentSecret;
  return (
    <div role="group" aria-label={name} className="stack">
      <SwitchField name={`${path}.active`} label={name} />
      {active && (
        <>
          <FieldRow>
            <TextField name={`${path}.paymentMerchantId`} label={merchant} />
            <TextField name={`${path}.paymentProjectId`} label={project} />
            <SecretField name={`${path}.paymentSecret`} label={secret} />
          </FieldRow>
          <FieldRow>
            <SelectField name={`${path}.paymentMode`} options={MODES} />
            <TextField name={`${path}.title`} label="Bezeichnung im Portal" />
            <TextField name={`${path}.paymentPurposeSuffix`} hint="Steht hinter der Buchungsnummer." />
          </FieldRow>
          {paymentMode === 'test' && !usesTestPage && (
            <Callout compact intent="warning" role="status">
              Im Testbetrieb sehen nur angemeldete Mitarbeitende diese Zahlungsart im Portal, und eine Zahlung wird
              nicht verbucht. Für alle gibt es sie erst im Echtbetrieb.
            </Callout>
          )}
          {!isComplete && (
            <Callout compact intent={usesTestPage ? 'primary' : 'warning'} role="status">
              {usesTestPage
                ? 'Die Musterstadt bezahlt über eine Testseite. Sobald Sie eine Kundennummer speichern, gibt es diese nicht mehr.'
                : `Ohne ${merchant}, ${project} und ${secret} kann niemand bezahlen.`}
            </Callout>
          )}
          {isComplete && tenantId && (
            <ConnectionTest
              application={application}
              hint="Fordert eine Zahlungsseite an, die niemand bezahlt, und speichert nichts."
              run={async (body) => {
                await client('POST /api/{tenantId}/payments/connection-test', { params: { tenantId }, body });
                return 'Die Verbindung steht, und die Zugangsdaten stimmen.';
              }}
            />
          )}
        </>
      )}
    </div>
  );
}

export const onlinePaymentSection: TenantSection = {
  title: 'Online-Zahlung',
  description: `Was ohne Freigabe buchbar ist, bleibt ${HOLD_MINUTES} Minuten für die Zahlung reserviert. Anfragen erhalten den Zahlungslink mit der Freigabe.`,
  Content: ({ tenantId }: SectionProps): ReactNode =>
    onlineProviders.map((provider) => <ProviderFields key={provider} {...{ provider, tenantId }} />),
};
