/** What the question before a deletion says: all that stops working with a role, a member, a group or an account. */

import { addresses } from '#backend/booking/workflow/receivers.ts';
import { workflowsTable, type ActionRecord, type WorkflowRow } from '#backend/booking/workflow/tables.ts';
import { audiencesTable, type AudienceRow } from '#backend/offers/bookables/tables.ts';
import { nameActiveTokens } from '#backend/people/api-tokens/queries.ts';
import { apiTokensTable, type ApiTokenRow } from '#backend/people/api-tokens/tables.ts';
import { groupMembersTable, type GroupRow } from '#backend/people/groups/tables.ts';
import { getInstance } from '#backend/people/instance/queries.ts';
import { membersOf, type Member } from '#backend/people/members/queries.ts';
import { membersTable } from '#backend/people/members/tables.ts';
import { getRole } from '#backend/people/roles/queries.ts';
import { rolesTable } from '#backend/people/roles/tables.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import { usersTable, type UserRow } from '#backend/people/users/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { Db, Query, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { formatCount } from '#common/domain/format.ts';
import { combineRoles } from '#common/domain/permissions.ts';
import { notFound } from '#common/errors.ts';
import { findMakers, isFeedActive, maySupplyFeeds } from '../calendar-feeds/makers.ts';
import { feedsTable } from '../calendar-feeds/tables.ts';
import { caretakerMailsTable } from '../caretaker/tables.ts';
import { describeNames } from './wording.ts';

const findMailingStates = (
  workflows: readonly WorkflowRow[],
  isAffected: (action: ActionRecord) => boolean,
): string[] =>
  workflows
    .flatMap(({ definition }) => fromJson(definition).states)
    .filter(({ actions }) => actions.some(isAffected))
    .map(({ name }) => name);

const describeWorkflow = (states: readonly string[], whom: string): string[] =>
  describeNames(states, (names) => `Der Workflow sendet im Status ${names} E-Mails an ${whom}. Diese entfallen.`);

const describeFeeds = (labels: readonly string[]): string[] =>
  describeNames(labels, (names) => `Diese Kalender-Abos liefern keine Termine mehr: ${names}.`);

const describeTokens = async (db: Db, tokens: Query<ApiTokenRow>): Promise<string[]> =>
  describeNames(
    await nameActiveTokens(db, tokens),
    (names) => `Die Tokens dieser Programme gelten nicht mehr: ${names}.`,
  );

const describeSheet = (getsSheet: boolean): string[] =>
  getsSheet ? ['Der Hausmeisterplan geht weiter an diese Adresse, bis Sie sie dort entfernen.'] : [];

/** The feeds that answer today, and whose makers would lose the right with the members as they would be. */
async function findEndingFeeds(db: TenantDb, remaining: readonly Member[]): Promise<string[]> {
  const { tenantId } = db;
  const feeds = await db.from(feedsTable).orderBy('pk');
  const makers = await findMakers(db, feeds);
  const roles = await db.from(rolesTable);
  const isEnding = (makerPk: number | null): boolean => {
    const maker = makers.get(makerPk);
    const member = remaining.find(({ userPk }) => userPk === makerPk);
    const grants = roles.filter(({ id }) => member?.roles.includes(id)).map((role) => fromJson(role.grants));
    const tenants = [combineRoles(tenantId, member?.isOwner ?? false, grants)];
    return maker !== undefined && !maySupplyFeeds({ ...maker.permissions, tenants }, tenantId);
  };
  return feeds
    .filter((feed) => isFeedActive(feed, makers.get(feed.makerPk)) && isEnding(feed.makerPk))
    .map(({ label }) => label);
}

/** The offers that are reserved for a user or a group, or free for them. */
async function describeOffers(
  db: Db,
  named: Pick<AudienceRow, 'userPk'> | Pick<AudienceRow, 'groupId'>,
): Promise<string[]> {
  const permitted = db
    .knex('bookable_audiences AS others')
    .whereRaw("others.bookableId = bookables.id AND others.kind = 'permitted'");
  const offers = await db
    .acrossTenants(audiencesTable)
    .join('bookables', 'bookables.id', 'bookableId')
    .where(named)
    .orderBy('title')
    .select<{ title: string; kind: AudienceRow['kind']; permitted: number }[]>(
      'title',
      'kind',
      db.knex.raw('? AS permitted', [permitted.count()]),
    );
  const describe = (isMeant: (offer: (typeof offers)[number]) => boolean, lead: string): string[] =>
    describeNames(
      offers.filter(isMeant).map(({ title }) => title),
      (names) => `${lead}: ${names}.`,
    );
  return [
    ...describe(
      (offer) => offer.kind === 'permitted' && offer.permitted === 1,
      'Im Portal kann danach niemand mehr buchen',
    ),
    ...describe(
      (offer) => offer.kind === 'permitted' && offer.permitted > 1,
      'Der Zugang zu diesen Angeboten entfällt',
    ),
    ...describe((offer) => offer.kind === 'free', 'Die kostenlose Buchung entfällt für'),
  ];
}

export async function listRoleDependents(context: StaffContext, id: string): Promise<string[]> {
  const { db } = context;
  authorize(context, 'manageRoles', 'delete', (await getRole(db, id)).ownerPk);
  const members = await membersOf(db, [db.tenantId]);
  const holders = members.filter(({ roles }) => roles.includes(id)).length;
  const remaining = members.map((member) => ({ ...member, roles: member.roles.filter((held) => held !== id) }));
  const mappings = (await getInstance(db)).settings.applications.flatMap(({ roleMapping }) => roleMapping.roles);
  return [
    ...(holders > 0
      ? [`${formatCount(holders, 'Mitglied verliert', 'Mitglieder verlieren')} die Rechte dieser Rolle sofort.`]
      : []),
    ...describeWorkflow(
      findMailingStates(await db.from(workflowsTable), ({ roleIds }) => roleIds.includes(id)),
      'diese Rolle',
    ),
    ...describeNames(
      mappings.filter(({ tenantRoleId }) => tenantRoleId === id).map(({ keycloakRole }) => keycloakRole),
      (names) => `Single Sign-on vergibt sie für ${names}. Diese Zuweisung entfällt.`,
    ),
    ...describeFeeds(await findEndingFeeds(db, remaining)),
    ...(await describeTokens(db, db.from(apiTokensTable).where({ roleId: id }))),
  ];
}

export async function listMemberDependents(context: StaffContext, userId: string): Promise<string[]> {
  const { db } = context;
  const members = await membersOf(db, [db.tenantId]);
  const member = members.find((candidate) => candidate.userId === userId.toLowerCase());
  if (!member) throw notFound('Dieser Benutzer ist kein Mitglied des Mandanten.');
  authorize(context, 'manageUsers', 'delete', member.userPk);
  const remaining = members.filter((other) => other !== member);
  // A mail to a role still has a reader while a colleague holds it.
  const isAffected = (action: ActionRecord): boolean =>
    action.userPks.includes(member.userPk) ||
    (addresses(action, member) && !remaining.some((other) => addresses(action, other)));
  const sheetMail = await db
    .from(caretakerMailsTable)
    .where({ mail: member.userId })
    .whereNotNull('nextAt')
    .first('pk');
  return [
    ...describeWorkflow(findMailingStates(await db.from(workflowsTable), isAffected), 'dieses Mitglied'),
    ...describeFeeds(await findEndingFeeds(db, remaining)),
    // An instance owner keeps all rights without being a member.
    ...(await describeTokens(
      db,
      db
        .from(apiTokensTable)
        .whereIn('makerPk', db.shared(usersTable).where({ pk: member.userPk, isInstanceOwner: 0 }).select('pk')),
    )),
    ...describeSheet(sheetMail !== undefined),
    ...(member.mappedRoles.length > 0
      ? ['Single Sign-on gibt die Rollen zurück, solange Keycloak sie nennt. Entziehen Sie sie auch dort.']
      : []),
  ];
}

export async function listGroupDependents(db: Db, { id: groupId }: GroupRow): Promise<string[]> {
  const [{ count = 0 } = {}] = await db
    .shared(groupMembersTable)
    .where({ groupId })
    .countDistinct<{ count?: number }[]>({ count: 'userPk' });
  return [
    ...(count > 0 ? [`${formatCount(count, 'Benutzer gehört', 'Benutzer gehören')} zu dieser Gruppe.`] : []),
    ...(await describeOffers(db, { groupId })),
  ];
}

export async function listAccountDependents(db: Db, { pk: userPk, mail }: UserRow): Promise<string[]> {
  const tenantIds = db.acrossTenants(membersTable).where({ userPk }).select('tenantId');
  const tenants = await db.shared(tenantsTable).whereIn('id', tenantIds).orderBy('name').pluck('name');
  const states = findMailingStates(await db.acrossTenants(workflowsTable), ({ userPks }) => userPks.includes(userPk));
  const sheetMail = await db.acrossTenants(caretakerMailsTable).where({ mail }).whereNotNull('nextAt').first('pk');
  return [
    ...describeNames(tenants, (names) => `Die Mitgliedschaft in ${names} endet.`),
    ...describeWorkflow(states, 'dieses Konto'),
    ...describeFeeds(await db.acrossTenants(feedsTable).where({ makerPk: userPk }).orderBy('pk').pluck('label')),
    ...(await describeTokens(db, db.acrossTenants(apiTokensTable).where({ makerPk: userPk }))),
    ...(await describeOffers(db, { userPk })),
    ...describeSheet(sheetMail !== undefined),
  ];
}
