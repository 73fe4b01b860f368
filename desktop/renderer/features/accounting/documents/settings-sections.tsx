import { Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { LetterDraft } from '#common/api/accounting/documents.ts';
import type { Tenant } from '#common/api/people/tenants.ts';
import {
  defaultPrefixes,
  documentNumberOf,
  placeholders,
  prefixOf,
  USUAL_DAYS_UNTIL_DUE,
  type DocumentKind,
  type EditableKind,
} from '#common/domain/documents.ts';
import { zeroRateLabels } from '#common/domain/e-invoice.ts';
import { useApplication } from '#desktop/renderer/features/people/tenants/sections/application.tsx';
import type { SectionProps, TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { FileField } from '#desktop/renderer/features/platform/files/file-field.tsx';
import {
  client,
  FieldRow,
  NumberField,
  optionsOf,
  SelectField,
  SwitchField,
  TextField,
  useApi,
  useToday,
} from '#desktop/renderer/kit.ts';
import { useLetterDraft } from './letter-draft.ts';
import { TemplateField } from './template-editor.tsx';

function PrefixField({ kind }: { kind: DocumentKind }): ReactNode {
  const tenant = useWatch<Tenant>();
  const year = Number(useToday().slice(0, 4));
  const next = documentNumberOf(prefixOf(tenant, kind), year, (tenant[`${kind}Count`] ?? 0) + 1);
  return <TextField name={`${kind}NumberPrefix`} placeholder={defaultPrefixes[kind]} hint={`Nächste: ${next}`} />;
}

function DocumentTemplateField({ kind, draft }: { kind: EditableKind; draft: LetterDraft }): ReactNode {
  const templates = useApi('GET /api/document-templates', {});
  const load = (signal: AbortSignal): Promise<Response> =>
    client.raw('POST /api/document-templates/preview', { query: { kind }, body: draft, signal });
  return (
    <TemplateField
      name={`${kind}Template`}
      placeholders={placeholders}
      builtIn={{ ...templates, data: templates.data?.[kind] }}
      sample={{ draft: { kind, ...draft }, load }}
    />
  );
}

function DocumentFields({ tenantId, isPage }: SectionProps): ReactNode {
  const draft = useLetterDraft(tenantId);
  const warnings = useApi('POST /api/document-templates/warnings', { body: draft }, { keepPrevious: true });
  return (
    <>
      <FieldRow>
        <PrefixField kind="invoice" />
        <PrefixField kind="receipt" />
        <PrefixField kind="cancellation" />
      </FieldRow>
      <FieldRow>
        <TextField name="taxNumber" />
        <TextField name="vatId" />
      </FieldRow>
      <TextField
        name="taxExemptionText"
        placeholder="etwa: Steuerfrei nach § 4 Nr. 12 UStG."
        hint="Der Grund für 0 %. Er steht unter der Summe, wenn eine Position keine Umsatzsteuer enthält."
      />
      <SelectField
        name="zeroRateKind"
        options={optionsOf(zeroRateLabels)}
        emptyLabel="Was der Hinweis sagt"
        hint="E-Rechnungen unterscheiden beides. Ein Buchungsobjekt kann einen eigenen Grund haben."
      />
      {isPage ? (
        <>
          <FileField
            name="logoUrl"
            kind="picture"
            hint="Ein Bild aus Ihren Dateien. Es steht rechts oben im Briefkopf."
          />
          <FieldRow>
            <DocumentTemplateField kind="invoice" draft={draft} />
            <DocumentTemplateField kind="receipt" draft={draft} />
          </FieldRow>
        </>
      ) : (
        <span className="muted">
          Für Logo und Vorlagen wenden Sie sich bitte an den Administrator des Mandanten. Er findet sie in dessen
          Einstellungen.
        </span>
      )}
      {warnings.data?.map((warning) => (
        <Callout key={warning} compact intent="warning" role="status">
          {warning}
        </Callout>
      ))}
    </>
  );
}

function InvoiceFields(): ReactNode {
  const { path } = useApplication('invoice');
  return (
    <>
      <SwitchField
        name={`${path}.active`}
        label="Zahlung per Rechnung anbieten"
        hint="Freigegebene Buchungen erhalten dann von selbst eine Rechnung."
      />
      <FieldRow>
        <TextField name={`${path}.accountHolder`} />
        <TextField name={`${path}.iban`} />
      </FieldRow>
      <FieldRow>
        <TextField name={`${path}.bank`} />
        <TextField name={`${path}.bic`} />
      </FieldRow>
      <FieldRow>
        <NumberField name={`${path}.daysUntilPaymentDue`} hint={`Leer gelten ${USUAL_DAYS_UNTIL_DUE} Tage.`} />
        <TextField name="paymentPurposeSuffix" hint="Steht hinter der Buchungsnummer." />
      </FieldRow>
    </>
  );
}

export const documentsSection: TenantSection = {
  title: 'Zahlungsbeleg und Rechnung',
  description: 'Nummern laufen je Belegart und Jahr lückenlos. Ausgestellte Belege ändern sich nie.',
  Content: DocumentFields,
};

export const invoiceSection: TenantSection = {
  title: 'Zahlung per Rechnung',
  description: 'Die Bankverbindung steht auf Rechnungen, im GiroCode und in Zahlungserinnerungen.',
  Content: InvoiceFields,
};
