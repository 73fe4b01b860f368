/** What publishing would do, worked out without storing or locking anything. */

import { group as groupBy } from 'd3-array';
import { chunk, sortBy, sumBy } from 'es-toolkit';
import { priceCentsOf } from '#backend/booking/records/record.ts';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { Plan } from '#common/api/office/season-plan.ts';
import type { PublicationPreview } from '#common/api/office/season-publication.ts';
import type { Wish } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { nameWish } from '#common/domain/season-week.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { readPlan } from '../seasons/plan.ts';
import { findWishes, presentWish } from '../seasons/queries.ts';
import { recordsTable, type SeasonRecord } from '../seasons/tables.ts';
import { loadApplicants, type Applicant, type Applicants } from './applicants.ts';
import { findWeeklyDates, presentGrant, priceGrant, sumPrices, type Grant } from './dates.ts';
import type { NoticeRow } from './tables.ts';

/** Between two such steps the server answers other requests. */
export const TIMES_AT_ONCE = 12;

/** What one club gets, and what it does not. */
export interface Outcome extends Applicant {
  grants: Grant[];
  refusals: { wish: Wish; reason: string }[];
}

export interface Draft {
  catalogue: Catalogue;
  plan: Plan;
  wishes: Wish[];
  applicants: Applicants;
  obstacles: string[];
  outcomes: Outcome[];
}

async function findObstacles(
  db: TenantDb,
  season: SeasonRecord,
  plan: Plan,
  wishes: ReadonlyMap<string, Wish>,
): Promise<string[]> {
  if (plan.isRunning) return ['Der Vorschlag wird noch berechnet.'];
  if (season.lastDay < localDateOf(Date.now())) return ['Die Saison ist schon vorbei.'];
  // A slip must not send every club a refusal that nobody has decided on.
  if (wishes.size > 0 && plan.times.length === 0) {
    const proposal = db.from(recordsTable).where({ seasonPk: season.pk, kind: 'proposal', isUndone: 0 });
    if (!(await proposal.first('pk'))) return ['Es gibt noch keinen Plan. Bitte berechnen Sie zuerst einen Vorschlag.'];
  }
  return plan.conflicts.flatMap(({ wishId, reason }) => {
    const wish = wishes.get(wishId);
    return wish ? `${nameWish(wish)}, ${reason}` : [];
  });
}

export async function draftPublication(
  context: TenantContext,
  season: SeasonRecord,
  only: { customerPk?: number } = {},
): Promise<Draft> {
  const { db } = context;
  if (season.publishedAt !== null) throw new Problem('season.published');
  const plan = await readPlan(db, season);
  const catalogue = await catalogueOf(db);
  const all = (await findWishes(db, season, only)).map(presentWish);
  const wishes = new Map(all.map((wish) => [wish.id, wish]));
  const applicants = await loadApplicants(db, all);

  const grants: Grant[] = [];
  const times = plan.times.filter(
    ({ wishId, bookableId }) => wishes.has(wishId) && catalogue.bookables.has(bookableId),
  );
  for (const batch of chunk(sortBy(times, ['bookableId']), TIMES_AT_ONCE)) {
    const found = await findWeeklyDates(db, catalogue, season, batch);
    for (const [index, { wishId }] of batch.entries())
      grants.push(priceGrant(context, catalogue, applicants, defined(wishes.get(wishId)), defined(found[index])));
  }

  const inWeek = sortBy(grants, [({ slot }) => (slot.weekday + 6) % 7, ({ slot }) => slot.startTime]);
  const grantsOfClubs = groupBy(inWeek, ({ wish }) => wish.customerId);
  const reasons = new Map(plan.refusals.map(({ wishId, reason }) => [wishId, reason]));
  const outcomes = [...groupBy(all, ({ customerId }) => customerId)].map(([customerId, own]) => ({
    ...applicants.get(customerId),
    grants: grantsOfClubs.get(customerId) ?? [],
    refusals: own.flatMap((wish) => (reasons.has(wish.id) ? { wish, reason: defined(reasons.get(wish.id)) } : [])),
  }));
  outcomes.sort((a, b) => bookerNameOf(a.customer).localeCompare(bookerNameOf(b.customer), 'de'));
  const obstacles = await findObstacles(db, season, plan, wishes);
  return { catalogue, plan, wishes: all, applicants, outcomes, obstacles };
}

type Figures = Pick<NoticeRow, 'seriesCount' | 'dateCount' | 'refusalCount' | 'priceCents'>;
type ShownFigures = Omit<Figures, 'priceCents'> & { priceEur: number };

export const countOutcome = ({ grants, refusals }: Outcome): Figures => ({
  seriesCount: grants.filter(({ dates }) => dates.length > 0).length,
  dateCount: sumBy(grants, ({ dates }) => dates.length),
  refusalCount: refusals.length,
  priceCents: sumBy(grants, sumPrices),
});

export const addUp = (figures: readonly Figures[]): ShownFigures => ({
  seriesCount: sumBy(figures, ({ seriesCount }) => seriesCount),
  dateCount: sumBy(figures, ({ dateCount }) => dateCount),
  refusalCount: sumBy(figures, ({ refusalCount }) => refusalCount),
  priceEur: toEuros(sumBy(figures, ({ priceCents }) => priceCents)),
});

/** Changes with the plan, the round's texts, and every date, price and refusal. */
export async function takeFingerprint({ revision, version }: SeasonRecord, { plan, outcomes }: Draft): Promise<string> {
  const dates = await mapInTurns(
    outcomes.flatMap(({ grants }) => grants),
    (grant) => digestOf(grant.dates.map((date) => `${date.timeBegin} ${priceCentsOf(date)}`).join()),
  );
  return digestOf(JSON.stringify([revision, version, plan.refusals, dates]));
}

export async function presentPreview(season: SeasonRecord, draft: Draft): Promise<PublicationPreview> {
  const figures = await mapInTurns(draft.outcomes, countOutcome);
  return {
    ...addUp(figures),
    fingerprint: await takeFingerprint(season, draft),
    placeableCount: draft.plan.placeableWishIds.length,
    obstacles: draft.obstacles,
    clubs: await mapInTurns(draft.outcomes, (outcome, index) => ({
      customerId: customerIdOf(outcome.customer.pk),
      name: bookerNameOf(outcome.customer),
      ...addUp([defined(figures[index])]),
      isMailed: outcome.mails.length > 0,
      series: outcome.grants.map((grant) => presentGrant(draft.catalogue, grant)),
    })),
  };
}
