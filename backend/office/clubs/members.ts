/**
 * A club manages its own people. An invited address joins only when its holder agrees: from then on it books for the
 * club, and nobody should get to see a stranger's bookings by typing their address.
 */

import {
  changeMembers,
  dropInvitations,
  findMemberships,
  findOwnMemberships,
  listMembers,
  storeInvitation,
  type Membership,
} from '#backend/people/customers/members.ts';
import { lockCustomer } from '#backend/people/customers/store.ts';
import { customerIdOf, customerPkOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { inTransaction, type SignedIn, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { ClubMemberChange, ClubPerson } from '#common/api/office/clubs.ts';
import type { ClubMember } from '#common/api/people/customers.ts';
import { clubRoleLabels, MOST_MEMBERS } from '#common/domain/clubs.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { handOverDates } from '../customers/handover.ts';
import { describeRoleChanges, mailRoles } from '../customers/members.ts';
import { getClub, noSuchClub } from './queries.ts';

type Visit = SignedIn<TenantContext>;

/** Each invitation is a mail to an address that nobody has proved. */
const MOST_INVITATIONS = 50;

export const findClubPeople = async (db: TenantDb, pk: number): Promise<ClubPerson[]> =>
  (await findMemberships(db, [pk])).map(({ mail, role, isInvited }) => ({ mail, role, isInvited }));

/** Only a member or someone who is invited gets as far as a lock. */
async function assertInvolved({ db, viewer }: Visit, id: string): Promise<void> {
  const own = await findOwnMemberships(db, viewer, [db.tenantId]);
  if (!own.some(({ customerPk }) => customerPk === customerPkOf(id))) throw noSuchClub();
}

/** Rights are judged again under the lock, so that two admins cannot remove each other. */
async function lockClub(context: Visit, id: string): Promise<{ club: CustomerRow; people: Membership[] }> {
  const { db } = context;
  await assertInvolved(context, id);
  const club = await lockCustomer(db, id);
  return { club, people: await findMemberships(db, [club.pk]) };
}

/** With no role the address leaves. */
async function storeRole(
  context: Visit,
  { pk }: CustomerRow,
  people: readonly Membership[],
  { mail, role }: { mail: string; role?: ClubMember['role'] },
): Promise<void> {
  const before = listMembers(people);
  const after = [...before.filter((member) => member.mail !== mail), ...(role ? [{ mail, role }] : [])];
  const hasAdmin = (members: ClubMember[]): boolean => members.some((member) => member.role === 'admin');
  if (hasAdmin(before) && !hasAdmin(after))
    throw fieldProblem(
      'mail',
      'Der Verein braucht einen Vorstand. Bitte geben Sie diese Rolle zuerst einer anderen Person.',
    );
  await changeMembers(context.db, pk, before, after);
  const changes = describeRoleChanges(before, after);
  if (changes.length > 0)
    await recordHistory(context, [{ action: 'customer.updated', subjectId: customerIdOf(pk), changes }]);
}

async function invite(context: Visit, club: CustomerRow, people: Membership[], member: ClubMember): Promise<void> {
  const isInvited = people.some(({ mail }) => mail === member.mail);
  if (!isInvited && people.length >= MOST_MEMBERS)
    throw fieldProblem('mail', `Ein Vereinskonto kann höchstens ${MOST_MEMBERS} Personen haben.`);
  if (!isInvited && people.filter((person) => person.isInvited).length >= MOST_INVITATIONS)
    throw fieldProblem('mail', `${MOST_INVITATIONS} Einladungen sind noch offen. Bitte ziehen Sie zuerst eine zurück.`);
  await storeInvitation(context.db, club.pk, member);
  const changes = describeRoleChanges([], [member]);
  await recordHistory(context, [{ action: 'customer.invited', subjectId: customerIdOf(club.pk), changes }]);
  if (!isInvited) await mailRoles(context, club, [member], 'invited');
}

export const saveClubMember = (
  outer: Visit,
  id: string,
  { expectedRole, ...member }: ClubMemberChange,
): Promise<ClubPerson[]> =>
  inTransaction(outer, async (context) => {
    const { club, people } = await lockClub(context, id);
    await getClub(context, id, 'admin');
    const role = people.find(({ mail }) => mail === member.mail)?.role ?? null;
    if (expectedRole !== undefined && expectedRole !== role)
      throw new Problem('entity.stale', {
        detail: `Jemand anderes war schneller: ${member.mail} ${role ? `hat jetzt die Rolle ${clubRoleLabels[role]}` : 'gehört nicht mehr dazu'}.`,
      });
    const isMember = listMembers(people).some(({ mail }) => mail === member.mail);
    await (isMember ? storeRole : invite)(context, club, people, member);
    return findClubPeople(context.db, club.pk);
  });

/** Their dates to come pass to the admin who removes them, or if they leave by themselves to the first one. */
export const removeClubMember = (outer: Visit, id: string, mail: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { club, people } = await lockClub(context, id);
    if (mail !== context.viewer.user.id) await getClub(context, id, 'admin');
    await dropInvitations(context.db, club.pk, [mail]);
    await storeRole(context, club, people, { mail });
    if (listMembers(people).some((one) => one.mail === mail))
      await handOverDates(context, [{ customerPk: club.pk, mail }]);
  });

export const joinClub = (outer: Visit, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { club, people } = await lockClub(context, id);
    const own = people.find(({ mail }) => mail === context.viewer.user.id);
    if (!own) throw noSuchClub();
    await storeRole(context, club, people, own);
  });
