import { usualLimits } from '#common/domain/visitor-limits.ts';
import { FieldRow, NumberField, SwitchField } from '#desktop/renderer/kit.ts';
import type { TenantSection } from '../slots.ts';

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
        <NumberField name="maxTicketsPerOrder" placeholder={String(usualLimits.maxTicketsPerOrder)} />
      </FieldRow>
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
