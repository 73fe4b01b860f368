import { randomUUID } from 'node:crypto';
import { hash } from '@node-rs/argon2';
import { grantsWhere } from '#common/domain/permissions.ts';
import { clientFor, period, signIn } from './api.ts';

export const OWNER = 'owner@stadt.example';
export const PASSWORD = 'Nur-zum-Test-2027!';

export const uniqueMail = (name = 'gast') => `${name}-${randomUUID().slice(0, 8)}@post.example`;

export const tenantInput = (fields = {}) => ({
  name: 'Sportamt',
  contactName: 'Erika Musterfrau',
  location: 'Rathausplatz 1, 01234 Musterstadt',
  mail: 'sportamt@stadt.example',
  phone: '01234 5550',
  website: 'https://stadt.example',
  ...fields,
});

/** `basket(hall, [chairs, 20])` */
export const basket = (...items) =>
  items.map((item) => [item].flat()).map(([{ id }, amount = 1]) => ({ bookableId: id, amount }));

export async function factoriesFor({ url, services: { db } }) {
  // The browser tests use this file's other exports, and would each compile and load half the server.
  const { insertUser } = await import('#backend/people/users/commands.ts');
  const owner = await signIn(url, OWNER, PASSWORD);
  const visitor = clientFor(url);
  // A hash names its own cost, so the server checks this one in no time.
  const passwordHash = await hash(PASSWORD, { memoryCost: 8, timeCost: 1 });

  /** A signed-in citizen. */
  async function buildUser(fields = {}) {
    const mail = fields.mail ?? uniqueMail('konto');
    const pk = await insertUser(db, {
      mail,
      passwordHash,
      isVerified: 1,
      firstName: 'Kim',
      lastName: 'Konto',
      ...fields,
    });
    return { pk, mail, api: await signIn(url, mail, PASSWORD) };
  }

  /** A tenant of its own, so that tests in one file do not meet. Its methods act as the instance owner. */
  async function buildTenant(fields = {}) {
    const tenant = await owner('POST /api/tenants', { body: tenantInput(fields) });
    const tenantId = tenant.id;
    const params = { tenantId };
    return {
      ...tenant,
      params,

      /** A public room, booked by the calendar, free of charge, with an amount of 1. */
      buildBookable: (more = {}) =>
        owner('PUT /api/{tenantId}/bookables', {
          params,
          body: { type: 'room', title: 'Halle', isPublic: true, isScheduleRelated: true, ...more },
        }),

      /** A signed-in member: `buildMember({ manageBookings: ['readOwn'] })`, or `{ isOwner: true }`. */
      buildMember: async ({ isOwner = false, freeBookings = false, adminInterfaces = [], ...levelsByArea } = {}) => {
        const user = await buildUser();
        const roleId = randomUUID();
        levelsByArea.manageFinances ??= levelsByArea.manageBookings;
        const grants = grantsWhere((area, level) => levelsByArea[area]?.includes(level) ?? false, {
          freeBookings,
          adminInterfaces,
        });
        await db.knex('members').insert({ tenantId, userPk: user.pk, isOwner });
        await db
          .knex('roles')
          .insert({ id: roleId, tenantId, name: 'Rolle', grants: JSON.stringify(grants), version: 1 });
        await db.knex('member_roles').insert({ tenantId, userPk: user.pk, roleId });
        return { ...user, roleId };
      },

      /** A visitor books a bookable or a `basket`, from 18:00 to 20:00 on day 0 unless `more` says otherwise. */
      checkOut: (what, more = {}, { as = visitor, ...input } = {}) =>
        as('POST /api/{tenantId}/checkout', { params, body: bookingBody(what, more), ...input }),

      /** The same, entered by staff. */
      book: (what, more = {}, { as = owner, ...input } = {}) =>
        as('PUT /api/{tenantId}/bookings', { params, body: bookingBody(what, more), ...input }),
    };
  }

  return { owner, visitor, buildUser, buildTenant };
}

export const bookingBody = (what, more = {}) => ({
  ...period('18:00', '20:00'),
  bookableItems: Array.isArray(what) ? what : basket(what),
  name: 'Max Mustermann',
  mail: uniqueMail(),
  ...more,
});
