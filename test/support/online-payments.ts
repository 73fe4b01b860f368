import { lapseHolds } from '#backend/booking/online-payments/jobs.ts';

/** A tenant with this provider, and a hall at 19,99 € that needs no release. */
export async function buildPayingOffice({ services, knex, owner, visitor, buildTenant }, account, offer = {}) {
  const tenant = await buildTenant({ applications: [account], paymentPurposeSuffix: 'Grünhalle' });
  const { params } = tenant;
  const hall = await tenant.buildBookable({
    autoCommitBooking: true,
    allowRecurringBooking: true,
    priceType: 'per-item',
    priceCategories: [{ priceEur: 19.99 }],
    ...offer,
  });
  const of = ({ id }, more = {}) => ({ params: { ...params, id, ...more } });
  return {
    ...tenant,
    hall,
    of,
    order: (more) => tenant.checkOut(hall, more),
    start: async ({ id }) => (await visitor('POST /api/{tenantId}/payments', { params, body: { bookingId: id } })).url,
    read: (booking) => owner('GET /api/{tenantId}/bookings/{id}', of(booking)),
    standing: (booking) => visitor('GET /api/{tenantId}/payments/standing/{id}', of(booking)),
    tries: (booking) => owner('GET /api/{tenantId}/bookings/{id}/online-payments', of(booking)),
    subjects: async (booking) =>
      (await owner('GET /api/{tenantId}/bookings/{id}/mails', of(booking))).map((mail) => mail.subject),
    ledger: () => knex('payments').where(params).orderBy('pk').pluck('cents'),
    refund: (booking, { id }, amountEur, as = owner) =>
      as('POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund', {
        ...of(booking, { paymentId: id }),
        body: { amountEur },
      }),
    async endHolds() {
      await knex('bookings').where(params).whereNotNull('holdUntil').update({ holdUntil: 1 });
      await lapseHolds.run(services);
    },
  };
}
