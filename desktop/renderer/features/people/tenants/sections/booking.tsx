import type { ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import type { Tenant } from '#common/api/people/tenants.ts';
import { usualLimits } from '#common/domain/visitor-limits.ts';
import { FieldRow, NumberField, SwitchField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';

function TicketLimit(): ReactNode {
  const { capabilities = [], maxTicketsPerOrder } = useFormState<Tenant>().defaultValues ?? {};
  if (!capabilities.includes('events') && !maxTicketsPerOrder) return null;
  return <NumberField name="maxTicketsPerOrder" placeholder={String(usualLimits.maxTicketsPerOrder)} />;
}

export const bookingSection: TenantSection = {
  title: 'Buchungskonfiguration',
  Content: () => (
    <>
      <p className="muted">Diese Grenzen gelten im Portal. Mitarbeitende können darüber hinaus buchen.</p>
      <FieldRow>
        <NumberField name="maxBookingAdvanceInMonths" placeholder={String(usualLimits.maxBookingAdvanceInMonths)} />
        <NumberField
          name="maxBookingDays"
          placeholder={String(usualLimits.maxBookingDays)}
          hint="Wo das Angebot keine Höchstdauer nennt."
        />
        <TicketLimit />
      </FieldRow>
      <SwitchField
        name="notifiesOffice"
        hint="Was im Portal angefragt, gebucht oder storniert wird, geht an die E-Mail-Adresse des Mandanten."
      />
      <SwitchField
        name="hasWaitingList"
        hint="Ist etwas ausgebucht oder belegt, kann man sich eintragen. Was frei wird, ist dann zuerst für die Wartenden reserviert."
      />
      <SwitchField
        name="enablePublicStatusView"
        hint="Wer gebucht hat, kann den Stand seiner Buchung ohne Konto abfragen."
      />
    </>
  ),
};
