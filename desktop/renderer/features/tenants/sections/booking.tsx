import { NumberField, SwitchField } from '../../../kit.ts';
import type { TenantSection } from './section.ts';

export const bookingSection: TenantSection = {
  title: 'Buchungskonfiguration',
  Content: () => (
    <>
      <NumberField
        name="maxBookingAdvanceInMonths"
        placeholder="unbegrenzt"
        hint="Gilt im Portal. Mitarbeitende können auch spätere Termine eintragen."
      />
      <SwitchField
        name="enablePublicStatusView"
        hint="Wer gebucht hat, kann den Stand seiner Buchung ohne Konto abfragen."
      />
    </>
  ),
};
