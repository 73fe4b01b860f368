import { sortBy } from 'es-toolkit';
import { vouchedBookings } from '#backend/booking/records/proof.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { isPersonalCustomer } from '#backend/people/customers/matching.ts';
import { findClubRole, findOwnMemberships } from '#backend/people/customers/members.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import { tenantOfRow } from '#backend/people/tenants/queries.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import type { Context, SignedIn, TenantContext } from '#backend/platform/context.ts';
import type { MyClubs } from '#common/api/office/clubs.ts';
import { clubRoleLabels, includesRole, type ClubRole } from '#common/domain/clubs.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { notFound, Problem } from '#common/errors.ts';
import { clubRequestsTable } from './tables.ts';

/** It is also the answer for another's club, so that customer numbers cannot be tried out. */
export const noSuchClub = (): Problem => notFound('Zu diesem Vereinskonto haben Sie keinen Zugang.');

export async function getClub(
  { db, viewer }: TenantContext,
  id: string,
  needed: ClubRole,
): Promise<CustomerRow & { role: ClubRole }> {
  const role = await findClubRole(db, viewer, customerPkOf(id));
  if (!role) throw noSuchClub();
  if (!includesRole(role, needed))
    throw new Problem('auth.forbidden', {
      detail: `Dafür brauchen Sie im Verein die Rolle „${clubRoleLabels[needed]}“.`,
    });
  return { ...(await getCustomer(db, id)), role };
}

/** The visitor's own record is no club, and neither is one that only a stranger's order has made. */
export async function findMyClubs({ db, viewer }: SignedIn<Context>): Promise<MyClubs> {
  const tenants = (await db.shared(tenantsTable).orderBy('name')).map(tenantOfRow);
  const tenantNames = new Map(tenants.map(({ id, name }) => [id, name]));
  const nameTenant = (tenantId: string): { tenantId: string; tenantName: string } => ({
    tenantId,
    tenantName: tenantNames.get(tenantId) ?? '',
  });
  const memberships = await findOwnMemberships(db, viewer, [...tenantNames.keys()]);
  const vouched = db.acrossTenants(bookingsTable).whereRaw('customerPk = customers.pk').where(vouchedBookings);
  const customers = await db
    .acrossTenants(customersTable)
    .whereIn(
      'pk',
      memberships.map(({ customerPk }) => customerPk),
    )
    .where((known) => void known.where({ isMaintained: 1 }).orWhereExists(vouched.select('pk')));
  const clubs = memberships.flatMap(({ tenantId, customerPk, role, isInvited }) => {
    const customer = customers.find(({ pk }) => pk === customerPk);
    if (!customer || (role === 'coach' && !isInvited && isPersonalCustomer(customer, viewer))) return [];
    return { ...nameTenant(tenantId), id: customerIdOf(customerPk), name: bookerNameOf(customer), role, isInvited };
  });
  const requests = await db.acrossTenants(clubRequestsTable).where({ userPk: viewer.pk }).orderBy('pk');
  return {
    clubs: sortBy(clubs, ['name', 'tenantName']),
    requests: requests.map(({ tenantId, company }) => ({ ...nameTenant(tenantId), name: company })),
    tenants: tenants
      .filter(({ settings }) => settings.capabilities.includes('clubs'))
      .map(({ id, name }) => ({ id, name })),
  };
}
