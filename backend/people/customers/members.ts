/** The people of a customer: its booking addresses with their roles, and those whom a club has invited. */

import { chunk, difference, sortBy, uniqBy } from 'es-toolkit';
import type { Person } from '#backend/platform/actors.ts';
import type { Db, TenantDb } from '#backend/platform/db/db.ts';
import type { ClubMember } from '#common/api/people/customers.ts';
import { clubRoles, type ClubRole } from '#common/domain/clubs.ts';
import { changeBookerMails } from './booker-mails.ts';
import { customerKeysTable, mailKeyOf, makeInvitationKey, type CustomerKeyRow } from './tables.ts';

export interface Membership extends ClubMember {
  tenantId: string;
  customerPk: number;
  isInvited: boolean;
}

/** A merge can leave an address with several keys. The highest role counts, and a membership before an invitation. */
function readMemberships(keys: readonly CustomerKeyRow[]): Membership[] {
  const all = keys.flatMap(({ tenantId, customerPk, lookupKey, role = 'coach' }) => {
    const [, kind, mail] = /^(mail|asked):(.*)/s.exec(lookupKey) ?? [];
    return mail ? { tenantId, customerPk, mail, role, isInvited: kind === 'asked' } : [];
  });
  const ranked = sortBy(all, [({ isInvited }) => Number(isInvited), ({ role }) => clubRoles.indexOf(role), 'mail']);
  return uniqBy(ranked, ({ customerPk, mail }) => `${customerPk} ${mail}`);
}

/** Admins first, and the invited last. */
export const findMemberships = async (db: TenantDb, pks: readonly number[]): Promise<Membership[]> =>
  readMemberships(await db.from(customerKeysTable).whereIn('customerPk', pks));

export const listMembers = (memberships: readonly Membership[]): ClubMember[] =>
  memberships.filter(({ isInvited }) => !isInvited).map(({ mail, role }) => ({ mail, role }));

/** An address gives rights only once its account has proved it. */
export async function findOwnMemberships(
  db: Db,
  { user }: Person,
  tenantIds: readonly string[],
): Promise<Membership[]> {
  if (!user.isVerified) return [];
  const keys = [mailKeyOf(user.id), makeInvitationKey(user.id)];
  return readMemberships(
    await db.acrossTenants(customerKeysTable).whereIn('tenantId', tenantIds).whereIn('lookupKey', keys),
  );
}

/** Null for a guest, and for anyone who is no member of this customer. */
export async function findClubRole(
  db: TenantDb,
  viewer: Person | null,
  customerPk: number | null,
): Promise<ClubRole | null> {
  const own = viewer ? await findOwnMemberships(db, viewer, [db.tenantId]) : [];
  return own.find((one) => one.customerPk === customerPk && !one.isInvited)?.role ?? null;
}

/** The caller has locked the customer. Whoever becomes a member is no longer invited. */
export async function changeMembers(
  db: TenantDb,
  customerPk: number,
  before: readonly ClubMember[],
  after: readonly ClubMember[],
): Promise<void> {
  const [old = [], now = []] = [before, after].map((members) => members.map(({ mail }) => mail));
  await changeBookerMails(db, [{ customerPk, before: old, after: now }]);
  await dropInvitations(db, customerPk, difference(now, old));
  const formerRoles = new Map(before.map(({ mail, role }) => [mail, role]));
  for (const role of clubRoles) {
    const changed = after.filter(
      (member) => member.role === role && (formerRoles.get(member.mail) ?? 'coach') !== role,
    );
    const keys = changed.map(({ mail }) => mailKeyOf(mail));
    if (keys.length > 0)
      await db.from(customerKeysTable).where({ customerPk }).whereIn('lookupKey', keys).update({ role });
  }
}

/** The addresses book for their customers already, and the caller has locked or added those. */
export async function raiseToAdmins(
  db: TenantDb,
  members: readonly Pick<Membership, 'customerPk' | 'mail'>[],
): Promise<void> {
  for (const batch of chunk(members, 500)) {
    const pairs = batch.map(({ customerPk, mail }) => [customerPk, mailKeyOf(mail)]);
    await db.from(customerKeysTable).whereIn(['customerPk', 'lookupKey'], pairs).update({ role: 'admin' });
  }
}

export async function dropInvitations(db: TenantDb, customerPk: number, mails: readonly string[]): Promise<void> {
  if (mails.length === 0) return;
  await db.from(customerKeysTable).where({ customerPk }).whereIn('lookupKey', mails.map(makeInvitationKey)).delete();
}

/** It replaces an earlier invitation of the same address. */
export async function storeInvitation(db: TenantDb, customerPk: number, { mail, role }: ClubMember): Promise<void> {
  await dropInvitations(db, customerPk, [mail]);
  await db.insert(customerKeysTable, [{ lookupKey: makeInvitationKey(mail), companyKey: null, customerPk, role }]);
}
