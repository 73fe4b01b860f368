import { instantAt } from '#common/domain/time.ts';

/** A tenant with a hall and a room of no limit, each at 10 € an hour plus 19 %. */
export async function buildOffice({ buildTenant }) {
  const tenant = await buildTenant();
  const priced = { amount: 0, priceType: 'per-hour', priceCategories: [{ priceEur: 10 }], priceValueAddedTax: 19 };
  return {
    ...tenant,
    hall: await tenant.buildBookable(priced),
    room: await tenant.buildBookable({ ...priced, title: 'Saal' }),
    at: (id) => ({ params: { ...tenant.params, id } }),
  };
}

/** `between('2031-03-31 22:00', '2031-04-01 02:00')` */
export const between = (from, until) => ({
  timeBegin: instantAt(...from.split(' ')),
  timeEnd: instantAt(...until.split(' ')),
});
