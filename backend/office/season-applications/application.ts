/** A club hands in its wishes, all at once or one by one, and can change them until the deadline. */

import { isEqual, pick, uniq } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { findClubRole, findMemberships, listMembers } from '#backend/people/customers/members.ts';
import { customerIdOf, customerPkOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { inTransaction, type SignedIn, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import {
  MOST_CLUB_WISHES,
  type Application,
  type ApplicationInput,
  type ClubWish,
} from '#common/api/office/season-applications.ts';
import type { WishInput } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { formatDate } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { findWishFaults } from '#common/domain/season-application.ts';
import { findOfferedHours, listSeasonRoomIds } from '#common/domain/season-hours.ts';
import { nameOption } from '#common/domain/season-refusals.ts';
import { localDateOf } from '#common/domain/time.ts';
import { fieldProblem, notFound, Problem } from '#common/errors.ts';
import { getClub } from '../clubs/queries.ts';
import { findCoachMails, storeCoaches } from '../season-publication/applicants.ts';
import { locateClubSeasons } from '../season-publication/notices.ts';
import { findWishes, presentWish, type NamedWishRow } from '../seasons/queries.ts';
import { lockOpenSeason } from '../seasons/rounds.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { deleteWish, saveWish } from '../seasons/wishes.ts';
import { suggestWishes } from './suggestions.ts';

export const presentRound = (
  season: SeasonRecord,
): Pick<Application, 'id' | 'name' | 'firstDay' | 'lastDay' | 'applyUntil' | 'publishedAt' | 'isOpen'> => ({
  ...pick(season, ['id', 'name', 'firstDay', 'lastDay', 'applyUntil', 'publishedAt']),
  isOpen: season.publishedAt === null && localDateOf(Date.now()) <= season.applyUntil,
});

const listRooms = (season: SeasonRecord, catalogue: Catalogue): Application['rooms'] =>
  listSeasonRoomIds(season, catalogue)
    .map((id) => ({
      id,
      title: defined(catalogue.bookables.get(id)).title,
      offered: findOfferedHours(season, id, catalogue),
    }))
    .filter(({ offered }) => offered.length > 0);

/** A wish's rank is the office's business, and is not shown. */
export async function readApplication(db: TenantDb, season: SeasonRecord, club: CustomerRow): Promise<Application> {
  const stored = (await findWishes(db, season, { customerPk: club.pk })).map(presentWish);
  const coachMails = await findCoachMails(db, stored);
  const wishes = stored.map((wish) => ({
    ...pick(wish, ['id', 'group', 'minutes', 'timesPerWeek', 'options']),
    coachMail: coachMails.get(wish.id) ?? '',
  }));
  const round = presentRound(season);
  const rooms = listRooms(season, await catalogueOf(db));
  const memberMails = listMembers(await findMemberships(db, [club.pk])).map(({ mail }) => mail);
  return {
    ...round,
    stepMinutes: season.stepMinutes,
    rooms,
    memberMails,
    wishes,
    suggestions:
      wishes.length === 0 && round.isOpen ? await suggestWishes(db, season, club, { rooms, memberMails }) : [],
    fingerprint: digestOf(JSON.stringify(wishes)),
  };
}

const isSameDemand = (one: ClubWish, other?: ClubWish): boolean =>
  (['group', 'minutes', 'timesPerWeek', 'options'] as const).every((name) => isEqual(one[name], other?.[name]));

/** The office has ranked a group, so a wish that passes to another one starts anew. One without a name can get it. */
const keepsRank = (before: Pick<ClubWish, 'group'>, group: string): boolean => [group, ''].includes(before.group);

function assertOpen({ isOpen, applyUntil }: Application): void {
  if (isOpen) return;
  throw new Problem('season.closed', {
    detail: `Die Antragsfrist hat am ${formatDate(applyUntil)} geendet. Bitte wenden Sie sich an das Amt.`,
  });
}

function checkApplication(stored: Application, { wishes, fingerprint = stored.fingerprint }: ApplicationInput): void {
  assertOpen(stored);
  const ids = wishes.flatMap(({ id }) => id || []);
  const isKnown = (id: string): boolean => stored.wishes.some((wish) => wish.id === id);
  if (fingerprint !== stored.fingerprint || !ids.every(isKnown))
    throw new Problem('entity.stale', {
      detail: 'Der Antrag wurde inzwischen an anderer Stelle geändert. Ihre Änderungen wurden nicht gespeichert.',
    });
  if (uniq(ids).length < ids.length) throw fieldProblem('wishes', 'Ein Wunsch steht doppelt im Antrag.');
  for (const [index, wish] of wishes.entries()) {
    if (wish.coachMail && !stored.memberMails.includes(wish.coachMail))
      throw fieldProblem(`wishes.${index}.coachMail`, 'Diese Person gehört nicht zum Vereinskonto.');
    const [fault] = Object.entries(findWishFaults(wish, stored.rooms));
    if (fault) throw fieldProblem(`wishes.${index}.${fault[0]}`, fault[1]);
  }
}

function mailReceipt(
  { db, tenant, viewer }: SignedIn<TenantContext>,
  club: CustomerRow,
  { name, applyUntil, wishes, rooms }: Application,
): Promise<void> {
  const nameRoom = (id: string): string => rooms.find((room) => room.id === id)?.title ?? '';
  const facts = wishes.map(({ group, timesPerWeek, minutes, options }): [string, string] => [
    group,
    [`${timesPerWeek} × ${minutes} Minuten`, ...options.map((option) => nameOption(option, nameRoom))].join('\n'),
  ]);
  const outcome = wishes.length > 0 ? 'eingegangen' : 'zurückgezogen';
  const blocks = [
    greeting(''),
    {
      text: `der Antrag von ${bookerNameOf(club)} ist ${outcome}. Bis zum ${formatDate(applyUntil)} können Sie ihn ändern.`,
    },
    ...(wishes.length > 0 ? [{ facts }, { text: 'Gebucht ist damit noch nichts. Sie erhalten einen Bescheid.' }] : []),
    { button: 'Antrag ansehen', url: locateClubSeasons(tenant.id, club.pk) },
  ];
  return enqueue(db, mailJob, [
    { payload: { to: viewer.user.id, subject: `Ihr Antrag ist ${outcome}: ${name}`, blocks } },
  ]);
}

export const saveApplication = (
  outer: SignedIn<TenantContext>,
  { id, seasonId }: { id: string; seasonId: string },
  input: ApplicationInput,
): Promise<Application> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const club = await getClub(context, id, 'admin');
    const season = await lockOpenSeason(db, seasonId);
    const stored = await readApplication(db, season, club);
    checkApplication(stored, input);

    const coachMails = new Map<string, string>();
    for (const wish of input.wishes) {
      const before = stored.wishes.find((old) => old.id === wish.id && keepsRank(old, wish.group));
      const fields = { ...wish, id: before?.id, customerId: customerIdOf(club.pk) };
      const saved = isSameDemand(wish, before) ? fields : await saveWish(context, season, fields);
      coachMails.set(defined(saved.id), wish.coachMail);
    }
    for (const old of stored.wishes)
      if (old.id && !coachMails.has(old.id)) await deleteWish(context, season, old.id, {});
    await storeCoaches(db, club.pk, coachMails);

    const saved = await readApplication(db, season, club);
    if (saved.fingerprint !== stored.fingerprint) await mailReceipt(context, club, saved);
    return saved;
  });

/** One wish, under the rules of the whole application. The rank is never the one that was sent. */
export const saveClubWish = (outer: TenantContext, seasonId: string, input: WishInput): Promise<NamedWishRow> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    if ((await findClubRole(db, viewer, customerPkOf(input.customerId))) !== 'admin')
      throw new Problem('auth.forbidden');
    const club = await getClub(context, input.customerId, 'admin');
    const season = await lockOpenSeason(db, seasonId);
    const stored = await readApplication(db, season, club);
    assertOpen(stored);
    const before = stored.wishes.find(({ id }) => id === input.id);
    if (input.id && !before) throw notFound('Dieser Wunsch existiert nicht.');
    if (!before && stored.wishes.length >= MOST_CLUB_WISHES)
      throw fieldProblem('customerId', `Ein Verein kann höchstens ${MOST_CLUB_WISHES} Wünsche einreichen.`);
    const [fault] = Object.entries(findWishFaults(input, stored.rooms));
    if (fault) throw fieldProblem(...fault);
    const terms = { keepsRank: before !== undefined && keepsRank(before, input.group) };
    return saveWish(context, season, { ...input, rank: undefined }, terms);
  });
