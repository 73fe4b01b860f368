import { randomUUID } from 'node:crypto';
import type { Client } from '#common/client.ts';
import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';

/** A tenant of its own with one hall, whose bookings the office must release. */
export async function createHall(api: Client) {
  const tenant = await api('POST /api/tenants', {
    body: {
      name: `Sportamt ${randomUUID().slice(0, 8)}`,
      contactName: 'Sabine Sommer',
      location: 'Rathausplatz 1, 12345 Musterstadt',
      mail: 'sport@musterstadt.example',
      phone: '01234 5678',
      website: 'https://musterstadt.example',
    },
  });
  const params = { tenantId: tenant.id };
  const hall = await api('PUT /api/{tenantId}/bookables', {
    params,
    body: {
      type: 'room',
      title: 'Turnhalle am Mühlbach',
      isPublic: true,
      isScheduleRelated: true,
      priceType: 'per-hour',
      priceValueAddedTax: 19,
      priceCategories: [{ priceEur: 10 }],
    },
  });
  const day = addDays(localDateOf(Date.now()), 7);

  /** A request for the evening, `days` after `day`. */
  const request = (name: string, days = 0) =>
    api('POST /api/{tenantId}/checkout', {
      params,
      body: {
        name,
        mail: 'gast@verein.example',
        bookableItems: [{ bookableId: hall.id, amount: 1 }],
        timeBegin: instantAt(addDays(day, days), '18:00'),
        timeEnd: instantAt(addDays(day, days), '20:00'),
      },
    });

  return { tenant, params, hall, day, request, listPath: `/admin/buchungen?tenant=${tenant.id}` };
}
