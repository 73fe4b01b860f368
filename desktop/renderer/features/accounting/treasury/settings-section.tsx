import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import type { Tenant } from '#common/api/people/tenants.ts';
import { buildCashReference, checkDigitLabels, explainBadPattern } from '#common/domain/cash-reference.ts';
import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { FieldRow, optionsOf, SelectField, TextField, useToday } from '#desktop/renderer/kit.ts';

function CashReferenceFields(): ReactNode {
  const { cashReferencePattern = '', cashReferenceCheck = 'luhn' } = useWatch<Tenant>();
  const year = Number(useToday().slice(0, 4));
  const hint = cashReferencePattern
    ? (explainBadPattern(cashReferencePattern) ??
      `Das 123. lautet ${buildCashReference({ cashReferencePattern, cashReferenceCheck }, year, 123)}.`)
    : 'Ohne Muster gibt es kein Kassenzeichen.';
  return (
    <>
      <FieldRow>
        <TextField name="cashReferencePattern" placeholder="etwa: 5100.{JJ}.{NNNNNN}{P}" hint={hint} />
        <SelectField
          name="cashReferenceCheck"
          options={optionsOf(checkDigitLabels)}
          hint="Bitte lassen Sie das Beispiel von Ihrer Kasse prüfen."
        />
      </FieldRow>
      <span className="muted">
        {'{JJ} oder {JJJJ} ist das Jahr, {NNNNNN} der Zähler mit so vielen Stellen und {P} die Prüfziffer.'}
      </span>
    </>
  );
}

export const cashReferenceSection: TenantSection = {
  title: 'Kassenzeichen',
  description: 'Es steht auf neuen Rechnungen, im GiroCode und im Verwendungszweck von Online-Zahlungen.',
  isPageOnly: true,
  isNeeded: ({ capabilities = [], cashReferencePattern }) =>
    capabilities.includes('treasury') || Boolean(cashReferencePattern),
  Content: CashReferenceFields,
};
