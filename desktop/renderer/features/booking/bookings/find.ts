import { formatDate } from '#common/domain/format.ts';
import { client } from '#desktop/renderer/app/api.ts';
import type { Command } from '#desktop/renderer/app/feature.ts';

/** For Ctrl+K. */
export async function findBookings(search: string, tenantId: string, signal: AbortSignal): Promise<Command[]> {
  const query = { search, limit: 6, count: false };
  const bookings = await client('GET /api/{tenantId}/bookings', { params: { tenantId }, query, signal });
  return bookings.map(({ id, name, company, timeBegin, bookableItems }) => ({
    label: `${id} ${name || company}`,
    icon: 'calendar',
    hint: [bookableItems[0]?.bookable.title, timeBegin && formatDate(timeBegin)].filter(Boolean).join(', '),
    href: `/admin/buchungen?search=${id}&id=${id}`,
  }));
}
