import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import { buildTreasury } from './accounting.ts';
import { postalAddress } from './billing.ts';

export const inDays = (days) => addDays(localDateOf(Date.now()), days);

export const during = (date, from, until) => ({
  timeBegin: instantAt(date, from),
  timeEnd: instantAt(until < from ? addDays(date, 1) : date, until),
});

export const hourly = (...rates) => ({ name: 'Miete', per: 'time', rates });

export const WITHDRAWAL = [
  { daysBefore: 14, percent: 50 },
  { daysBefore: 7, percent: 100 },
];

/** A treasury with the groups `resident`, which visitors can claim, `club` and `youth`. `schedule` lists its hall. */
export async function buildFeeOffice(server) {
  const office = await buildTreasury(server);
  const { params, hall } = office;
  const save = (kind, body) => server.owner(`PUT /api/{tenantId}/${kind}`, { params, body });
  const group = async (name, isClaimable) => (await save('fee-groups', { name, isClaimable })).id;
  return {
    ...office,
    save,
    resident: await group('Einwohner', true),
    club: await group('Ortsverein'),
    youth: await group('Jugend'),
    schedule: (components, more = {}) =>
      save('fee-schedules', {
        name: 'Entgeltordnung',
        validFrom: '2020-01-01',
        bookableIds: [hall.id],
        components,
        ...more,
      }),
    enter: (more) => office.book(hall, { ...postalAddress, ...more }),
    withdraw: (id, more) => office.post('bookings/{id}/reject', { cause: 'customer', ...more }, id),
    /** Kind, text and cents of the charges that stand, oldest first. */
    charges: async () =>
      (
        await server
          .knex('charges')
          .where({ ...params, isStanding: 1 })
          .orderBy('pk')
      ).map(({ kind, text, grossCents }) => [kind, text, grossCents]),
  };
}
