import { bookerNameOf } from '#common/domain/names.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Command, Feature } from '#desktop/renderer/app/feature.ts';
import { opensToAllBookings } from '#desktop/renderer/app/opens.ts';
import { customerActions, customerNotices, customerOpenings, customerSections } from './slots.ts';

const opensCustomers = opensToAllBookings('read');

async function findCustomers(search: string, tenantId: string, signal: AbortSignal): Promise<Command[]> {
  const query = { search, limit: 4, count: false };
  const found = await client('GET /api/{tenantId}/customers', { params: { tenantId }, query, signal });
  return found.map((customer) => ({
    label: bookerNameOf(customer),
    icon: 'id-number',
    hint: `Kunde ${customer.id}`,
    href: `/admin/kunden?id=${customer.id}`,
  }));
}

export const customers: Feature = {
  screens: [
    {
      path: '/admin/kunden',
      title: 'Kunden',
      opens: opensCustomers,
      menu: { section: 'Buchungsplattform', icon: 'id-number', order: 20, shortcut: 'mod+4' },
      load: async () => (await import('./customers-screen.tsx')).CustomersScreen,
      slots: [customerOpenings, customerSections, customerActions, customerNotices],
    },
  ],
  search: { opens: opensCustomers, find: findCustomers },
};
