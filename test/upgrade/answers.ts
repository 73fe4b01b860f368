import { createHash } from 'node:crypto';

/** Follows the cursor to the last page. */
async function readAll(api, route, params) {
  const all = [];
  let after;
  do {
    const { items, next } = await api.page(route, { params, query: { after } });
    all.push(...items);
    after = next;
  } while (after);
  return all;
}

const byKey = (records, key = 'id') => Object.fromEntries(records.map((record) => [record[key], record]));

async function readOffice(api, tenantId, tracedIds) {
  const params = { tenantId };
  const bookings = await readAll(api, 'GET /api/{tenantId}/bookings', params);
  const documents = await readAll(api, 'GET /api/{tenantId}/documents', params);
  const paymentsOfBookings = {};
  for (const { id } of bookings.filter((booking) => tracedIds.includes(booking.id)))
    paymentsOfBookings[id] = await api('GET /api/{tenantId}/bookings/{id}/ledger', { params: { tenantId, id } });
  const pdfs = {};
  for (const { title, bookingIds } of documents) {
    const id = bookingIds.find((bookingId) => tracedIds.includes(bookingId));
    if (!id) continue;
    const pdf = await api.raw('GET /api/{tenantId}/bookings/{id}/receipt/{title}', { params: { tenantId, id, title } });
    pdfs[title] = createHash('sha256')
      .update(Buffer.from(await pdf.arrayBuffer()))
      .digest('hex');
  }
  return {
    bookings: byKey(bookings),
    customers: byKey(await readAll(api, 'GET /api/{tenantId}/customers', params)),
    openItems: byKey(await readAll(api, 'GET /api/{tenantId}/open-items', params)),
    openSums: byKey(await api('GET /api/{tenantId}/open-items/sums', { params }), 'status'),
    payments: byKey(await readAll(api, 'GET /api/{tenantId}/ledger', params)),
    paymentsOfBookings,
    documents: byKey(documents, 'number'),
    pdfs,
  };
}

/** What the API says of both offices' bookings and money. The traced bookings are also asked for one by one. */
export const readAnswers = async (api, tracedIds) => ({
  sportamt: await readOffice(api, 'sportamt', tracedIds),
  kulturamt: await readOffice(api, 'kulturamt', tracedIds),
});
