/** A weekly time that a club gives up is offered to one waiting wish after another. An offer holds nothing. */

import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import { keyBy, pick } from 'es-toolkit';
import { storePlan } from '#backend/booking/series/create.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import type { PlanWish } from '#common/api/office/season-plan.ts';
import type { OfferAnswer, WaitingWish } from '#common/api/office/season-publication.ts';
import { defined } from '#common/defined.ts';
import { formatDate, formatEuros, formatNumber } from '#common/domain/format.ts';
import { overlaps } from '#common/domain/intervals.ts';
import { formatCents, toCents } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { placeInWeek } from '#common/domain/season-hours.ts';
import { pickSlot } from '#common/domain/season-week.ts';
import { addDays, daysBetween, localDateOf, type LocalDate } from '#common/domain/time.ts';
import { notFound, Problem } from '#common/errors.ts';
import { findWishes, getWish, presentWish } from '../seasons/queries.ts';
import { lockSeason } from '../seasons/rounds.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { loadApplicants } from './applicants.ts';
import {
  buildGrantRow,
  buildPlan,
  describeSlot,
  findOfferedDates,
  findWeeklyDates,
  presentGrant,
  priceGrant,
  sumPrices,
  type Grant,
  type WeeklyDates,
} from './dates.ts';
import { locateClubSeasons } from './notices.ts';
import { grantsTable, offersTable, type GrantRow, type OfferRow } from './tables.ts';
import { readWaitingList, type WaitingList } from './waiting-list.ts';

const DAYS_TO_ANSWER = 7;
const LEAST_DATES = 3;

/** The last dates of a season, or the holidays of another series, are not a weekly time. */
export function isWorthOffering({ firstDay, lastDay }: SeasonRecord, { free, skips }: WeeklyDates): boolean {
  const weeks = Math.floor((daysBetween(firstDay, lastDay) + 1) / 7);
  return (
    free.length >= Math.min(LEAST_DATES, weeks) && free.length > skips.filter(({ isConflict }) => isConflict).length
  );
}

/** The first of a wish's own times that the vacancy has made possible. */
async function findOpening(
  { db }: TenantContext,
  season: SeasonRecord,
  { week }: WaitingList,
  vacancy: GrantRow,
  wish: PlanWish,
): Promise<WeeklyDates | undefined> {
  const roomIds = [vacancy.bookableId, ...(week.rooms.get(vacancy.bookableId)?.rivalIds ?? [])];
  const slots = week
    .listSlots(wish)
    .filter((slot) => roomIds.includes(slot.bookableId) && overlaps(placeInWeek(slot), placeInWeek(vacancy)))
    .filter((slot) => week.isFree(wish, slot));
  for (const slot of slots) {
    const [dates] = await findWeeklyDates(db, await catalogueOf(db), season, [slot], defined(vacancy.givenUpFrom));
    if (dates && isWorthOffering(season, dates)) return dates;
  }
  return undefined;
}

async function mailOffer(
  context: TenantContext,
  season: SeasonRecord,
  wish: PlanWish,
  dates: WeeklyDates,
  answerUntil: LocalDate,
): Promise<void> {
  const { db, tenant } = context;
  const [catalogue, applicants] = [await catalogueOf(db), await loadApplicants(db, [wish])];
  const { customer, mails, hasAccount } = applicants.get(wish.customerId);
  const offered = presentGrant(catalogue, priceGrant(context, catalogue, applicants, wish, dates));
  const blocks = [
    greeting(''),
    { text: `für ${bookerNameOf(customer)} ist eine Zeit von der Warteliste frei geworden.` },
    knownFacts([
      ['Gruppe', wish.group],
      ['Zeit', offered.time],
      ['Termine', `${formatNumber(offered.dateCount)} ab dem ${formatDate(defined(offered.firstDay))}`],
      ['Entgelt', formatEuros(offered.priceEur)],
    ]),
    { text: `Bitte antworten Sie bis zum ${formatDate(answerUntil)}. Gebucht ist die Zeit erst mit Ihrer Zusage.` },
    hasAccount
      ? { button: 'Angebot beantworten', url: locateClubSeasons(tenant.id, customer.pk) }
      : { text: `Eine Nachricht an ${tenant.mail} genügt.` },
  ];
  const subject = `Eine Zeit ist frei geworden: ${offered.time}`;
  await enqueue(
    db,
    mailJob,
    mails.map((to) => ({ payload: { to, subject, blocks } })),
  );
}

/** Each vacancy has one open offer at most, and so has each wish. The caller holds the round's lock. */
export async function offerVacancies(context: TenantContext, season: SeasonRecord): Promise<void> {
  const { db } = context;
  const list = await readWaitingList(db, season);
  const offers: Pick<OfferRow, 'grantPk' | 'wishId' | 'state'>[] = [...list.offers];
  for (const vacancy of list.grants.filter(({ givenUpFrom }) => givenUpFrom !== null)) {
    if (offers.some(({ grantPk, state }) => grantPk === vacancy.pk && state === 'open')) continue;
    for (const { wish, missingCount } of list.entries) {
      if (missingCount <= 0 || wish.id === vacancy.wishId) continue;
      if (
        offers.some(({ wishId, grantPk, state }) => wishId === wish.id && (state === 'open' || grantPk === vacancy.pk))
      )
        continue;
      const dates = await findOpening(context, season, list, vacancy, wish);
      if (!dates) continue;
      const offer = {
        ...pickSlot(dates.slot),
        id: randomUUID(),
        seasonPk: season.pk,
        grantPk: vacancy.pk,
        wishId: wish.id,
        firstDay: localDateOf(defined(dates.free[0]).timeBegin),
        answerUntil: addDays(localDateOf(Date.now()), DAYS_TO_ANSWER),
        state: 'open',
        timeCreated: Date.now(),
      } as const;
      await db.insert(offersTable, [offer]);
      await mailOffer(context, season, wish, dates, offer.answerUntil);
      await recordHistory(context, [{ action: 'season.timeOffered', subjectId: season.id, note: season.name }]);
      offers.push(offer);
      break;
    }
  }
}

/** The dates of each offer that are free now, by its id. */
export async function planOffers(
  context: TenantContext,
  catalogue: Catalogue,
  season: SeasonRecord,
  offers: readonly OfferRow[],
): Promise<Map<string, Grant>> {
  if (offers.length === 0) return new Map();
  const { db } = context;
  const wishes = (await findWishes(db, season, { ids: offers.map(({ wishId }) => wishId) })).map(presentWish);
  const [applicants, wishesById] = [await loadApplicants(db, wishes), keyBy(wishes, ({ id }) => id)];
  const dates = await findOfferedDates(db, catalogue, season, offers);
  return new Map(
    offers.map(({ id, wishId }, index) => [
      id,
      priceGrant(context, catalogue, applicants, defined(wishesById[wishId]), defined(dates[index])),
    ]),
  );
}

async function bookOffer(
  context: TenantContext,
  season: SeasonRecord,
  offer: OfferRow,
  expectedEur?: number,
): Promise<void> {
  const { db } = context;
  const catalogue = await lockBookables(db, [offer.bookableId]);
  const grant = defined((await planOffers(context, catalogue, season, [offer])).get(offer.id));
  if (grant.dates.length === 0)
    throw new Problem('checkout.unavailable', { detail: 'Von dieser Zeit ist inzwischen kein Termin mehr frei.' });
  if (expectedEur !== undefined && toCents(expectedEur) !== sumPrices(grant))
    throw new Problem('checkout.priceChanged', {
      detail: `Termine oder Entgelte haben sich geändert: Die Zeit kostet jetzt ${formatCents(sumPrices(grant))}. Es wurde nichts gebucht.`,
    });
  const stored = await storePlan(context, catalogue, buildPlan(grant));
  await db.insert(grantsTable, [buildGrantRow(season, grant, defined(stored.at(-1)))]);
}

/** It judges no rights. A club names itself in `customerPk`, and then answers only its own offers. */
export const answerOffer = (
  outer: TenantContext,
  { seasonId, offerId, customerPk }: { seasonId: string; offerId: string; customerPk?: number },
  { accepts, expectedPriceEur }: OfferAnswer,
): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const season = await lockSeason(db, seasonId);
    const offer = await db.from(offersTable).where({ id: offerId, seasonPk: season.pk }).first();
    const wish = offer && (await getWish(db, season, offer.wishId));
    if (!offer || !wish || (customerPk ?? wish.customerPk) !== wish.customerPk)
      throw notFound('Dieses Angebot gibt es nicht.');
    if (offer.state !== 'open' || offer.answerUntil < localDateOf(Date.now()))
      throw new Problem('entity.stale', { detail: 'Dieses Angebot ist schon beantwortet oder abgelaufen.' });
    if (accepts) await bookOffer(context, season, offer, expectedPriceEur);
    await db
      .from(offersTable)
      .where({ pk: offer.pk })
      .update({ state: accepts ? 'accepted' : 'declined' });
    const action = accepts ? 'season.offerAccepted' : 'season.offerDeclined';
    await recordHistory(context, [
      { action, subjectId: season.id, note: `${season.name}, ${customerIdOf(wish.customerPk)}` },
    ]);
    await offerVacancies(context, season);
  });

export async function presentWaitingList(context: TenantContext, season: SeasonRecord): Promise<WaitingWish[]> {
  const { db } = context;
  if (season.publishedAt === null) return [];
  const { entries, offers } = await readWaitingList(db, season);
  const catalogue = await catalogueOf(db);
  const planned = await planOffers(
    context,
    catalogue,
    season,
    offers.filter(({ state }) => state === 'open'),
  );
  function presentSeries({ id }: OfferRow): WaitingWish['offers'][number]['series'] {
    const grant = planned.get(id);
    return grant && pick(presentGrant(catalogue, grant), ['firstDay', 'dateCount', 'priceEur']);
  }
  const offersOfWishes = groupBy(offers, ({ wishId }) => wishId);
  return entries
    .filter(({ wish, missingCount }) => missingCount > 0 || offersOfWishes.has(wish.id))
    .map(({ wish, missingCount }) => ({
      ...pick(wish, ['customerId', 'group', 'rank']),
      wishId: wish.id,
      name: wish.customerName,
      missingCount,
      offers: (offersOfWishes.get(wish.id) ?? []).map((offer) => ({
        ...pick(offer, ['id', 'firstDay', 'answerUntil', 'state']),
        time: describeSlot(catalogue, offer),
        series: presentSeries(offer),
      })),
    }));
}
