import type { TenantSection } from '#desktop/renderer/features/people/tenants/slots.ts';
import { NumberField } from '#desktop/renderer/kit.ts';

export const retentionSection: TenantSection = {
  title: 'Datenschutz',
  Content: () => (
    <NumberField
      name="retentionMonths"
      placeholder="nie"
      hint="So lange nach ihrem Ende verliert eine Buchung unwiderruflich Namen, Anschrift, Kommentar, interne Notiz und E-Mails. Das gilt auch für bestehende Buchungen. Rechnungen und Belege bleiben, ebenso Buchungen mit offenem Betrag."
    />
  ),
};
