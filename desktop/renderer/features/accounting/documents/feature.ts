import { client } from '#desktop/renderer/app/api.ts';
import type { Feature } from '#desktop/renderer/app/feature.ts';
import { opensFinances } from '#desktop/renderer/app/opens.ts';
import { hasSeries } from '#desktop/renderer/app/series-in-use.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';

async function hasRecords(tenantId: string): Promise<boolean> {
  const params = { tenantId };
  const query = { status: 'unbilled', limit: 1, count: false } as const;
  const waiting = await client('GET /api/{tenantId}/open-items', { params, query });
  return waiting.length > 0 || hasSeries(tenantId);
}

export const documents: Feature = {
  screens: [
    {
      path: '/admin/belege',
      title: 'Belege',
      opens: opensFinances('read'),
      menu: { section: 'Finanzen', icon: 'document', order: 20 },
      load: async () => (await import('./documents-screen.tsx')).DocumentsScreen,
    },
    {
      path: '/admin/sammelrechnungen',
      title: 'Sammelrechnungen',
      opens: opensFinances('update'),
      menu: { section: 'Finanzen', icon: 'layers', order: 40, needs: { capability: 'collectiveInvoices', hasRecords } },
      load: async () => (await import('./collective-screen.tsx')).CollectiveScreen,
    },
  ],
  parts: [
    tenantSections.fill(async () => (await import('./settings-sections.tsx')).documentsSection, 40),
    tenantSections.fill(async () => (await import('./settings-sections.tsx')).invoiceSection, 50),
  ],
};
