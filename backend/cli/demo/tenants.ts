import { createTenant } from '#backend/office/tenants/commands.ts';
import { inTenant, type Context, type SignedIn } from '#backend/platform/context.ts';
import type { TenantInput } from '#common/api/people/tenants.ts';
import { capabilityNames } from '#common/domain/capabilities.ts';
import type { DemoTown } from './town.ts';

const common = {
  capabilities: capabilityNames,
  retentionMonths: 36,
  maxBookingAdvanceInMonths: 12,
  applications: [
    // The IBAN is the example that banks print in their forms.
    {
      id: 'invoice',
      active: true,
      bank: 'Musterbank',
      iban: 'DE89370400440532013000',
      accountHolder: 'Stadtkasse Musterstadt',
      daysUntilPaymentDue: 14,
    },
  ],
} satisfies Partial<TenantInput>;

const SPORT: TenantInput = {
  ...common,
  id: 'sportamt',
  name: 'Sportamt Musterstadt',
  contactName: 'Erika Musterfrau',
  location: 'Rathausplatz 1, 01234 Musterstadt',
  mail: 'sportamt@musterstadt.example',
  phone: '01234 5550-100',
  website: 'https://musterstadt.example/sport',
  invoiceNumberPrefix: 'SP-RE',
  receiptNumberPrefix: 'SP-ZB',
};

const CULTURE: TenantInput = {
  ...common,
  id: 'kulturamt',
  name: 'Kulturamt Musterstadt',
  contactName: 'Deniz Beispiel',
  location: 'Marktgasse 7, 01234 Musterstadt',
  mail: 'kulturamt@musterstadt.example',
  phone: '01234 5550-200',
  website: 'https://musterstadt.example/kultur',
  invoiceNumberPrefix: 'KU-RE',
  receiptNumberPrefix: 'KU-ZB',
};

export async function addTenants(owner: SignedIn<Context>): Promise<DemoTown> {
  // The quotas bind what the operator's users create, not the examples.
  const settings = { ...owner.services.settings, maxTenants: null, maxPublicBookables: null, maxPublicEvents: null };
  const context = { ...owner, services: { ...owner.services, settings } };
  return {
    sport: inTenant(context, await createTenant(context, SPORT)),
    culture: inTenant(context, await createTenant(context, CULTURE)),
  };
}
