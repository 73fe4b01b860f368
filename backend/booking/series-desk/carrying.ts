/** Carrying many series into the next season. Each goes on as a new series, as it would by itself. */

import { setImmediate as nextTurn } from 'node:timers/promises';
import { sumBy } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import type { SeriesCarrying, SeriesResults } from '#common/api/booking/series-desk.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatCount, formatDate } from '#common/domain/format.ts';
import { toEuros } from '#common/domain/money.ts';
import { latestEndOf } from '#common/domain/recurrence.ts';
import { addDays, localDateOf } from '#common/domain/time.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { loadPayers } from '../prices.ts';
import { findBookings } from '../records/queries.ts';
import { priceCentsOf, type BookingRecord } from '../records/record.ts';
import { findShortfalls } from '../records/shortfalls.ts';
import { usagesIn } from '../records/store.ts';
import { byDate, type Skip } from '../series/conflicts.ts';
import { buildSeries } from '../series/create.ts';
import { startDayOf } from '../series/moves.ts';
import { draftDates, type Draft } from '../series/plan.ts';
import { continueRule, draftSequel, lastDateOf, nextPeriodOf } from '../series/sequel.ts';
import { insertSeries, overwriteSeries } from '../series/store.ts';
import type { SeriesRecord } from '../series/tables.ts';
import { buildResult, refuse, runOnSeries, UNKNOWN_SERIES, type Outcome, type Step } from './bulk.ts';
import { findLiveSeriesIds, findSeriesOutlines } from './dates.ts';
import { storeUntold } from './mails.ts';

const NO_DATE = 'In diesem Zeitraum ergibt ihre Regel keinen Termin.';

interface Wish {
  series: SeriesRecord;
  draft: Draft;
  /** The rooms of the new dates and of the last old one, whose locks every change to the series takes. */
  bookableIds: string[];
}

type Carrying = Step & Wish;

/** The dates that each series would get if they were all free. */
async function draftWishes(
  context: StaffContext,
  catalogue: Catalogue,
  ids: readonly string[],
  input: SeriesCarrying,
): Promise<(Wish | Step)[]> {
  const { db, viewer } = context;
  const outlines = await findSeriesOutlines(context, ids);
  const found = [...outlines.values()];
  const liveSequelIds = await findLiveSeriesIds(
    db,
    found.flatMap(({ sequelId }) => sequelId ?? []),
  );
  const lastDates = await findBookings(
    db,
    found.map(({ dates }) => lastDateOf(dates).id),
  );
  const findPayer = await loadPayers(db, lastDates);
  const lastDateById = new Map(lastDates.map((date) => [date.recurringBookingId, date]));

  async function draftWish(id: string): Promise<Wish | Step> {
    const [outline, last] = [outlines.get(id), lastDateById.get(id)];
    if (!outline || !last) return refuse(id, UNKNOWN_SERIES);
    const { series, sequelId } = outline;
    if (!occupies(last.state)) return refuse(id, 'Alle ihre Termine wurden abgesagt.');
    if (last.state === 'requested') return refuse(id, 'Über sie ist noch nicht entschieden.');
    if (liveSequelIds.has(sequelId)) return refuse(id, `Sie wird schon als ${sequelId} fortgeführt.`);
    const repeatFrom = defined([input.repeatFrom, addDays(series.rule.repeatUntil, 1)].toSorted().at(-1));
    if (repeatFrom > input.repeatUntil)
      return refuse(id, `Sie läuft ohnehin bis zum ${formatDate(series.rule.repeatUntil)}.`);
    try {
      const first = nextPeriodOf(series, { ...input, repeatFrom });
      if (localDateOf(first.timeBegin) > input.repeatUntil) return refuse(id, NO_DATE);
      const payer = findPayer({ ...last, ownerPk: viewer.pk });
      const sequel = draftSequel(context, catalogue, { series, last, payer }, first);
      const bookableIds = [...sequel.model.items, ...last.items].map(({ bookableId }) => bookableId);
      return {
        series,
        bookableIds,
        draft: await draftDates(catalogue, { ...sequel, rule: continueRule(series, input) }),
      };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return refuse(id, error.document.detail);
    }
  }

  const wishes: (Wish | Step)[] = [];
  for (const id of ids) {
    wishes.push(await draftWish(id));
    // Pricing thousands of dates must not hold up other requests.
    await nextTurn();
  }
  return wishes;
}

const skipTaken = (date: BookingRecord): Skip => ({
  date: startDayOf(date),
  cause: 'taken',
  isConflict: true,
  reason: 'Die Zeit ist bereits belegt.',
});

function judgeWish(
  { series, draft, bookableIds }: Wish,
  taken: ReadonlySet<BookingRecord>,
  { isAvailableOnly }: SeriesCarrying,
): Carrying | Step {
  const dates = draft.dates.filter((date) => !taken.has(date));
  const skips = draft.dates.filter((date) => taken.has(date)).map(skipTaken);
  const takenDays = skips.map(({ date }) => date);
  if (draft.dates.length === 0) return refuse(series.id, NO_DATE);
  if (dates.length === 0 || (skips.length > 0 && !isAvailableOnly)) {
    const refusal =
      dates.length === 0
        ? 'Keiner der Termine ist frei.'
        : `${formatCount(skips.length, 'Termin ist', 'Termine sind')} belegt.`;
    return { result: buildResult(series.id, { refusal, takenDays }) };
  }
  return {
    result: buildResult(series.id, { dates: dates.length, priceEur: toEuros(sumBy(dates, priceCentsOf)), takenDays }),
    basis: [
      series.version,
      bookableIds,
      dates[0]?.customerPk,
      dates[0]?.state,
      dates.map(({ timeBegin }) => timeBegin),
    ],
    series,
    bookableIds,
    draft: { ...draft, dates, skips: byDate([...draft.skips, ...skips]) },
  };
}

/** Where two series want the same time, the one that has held it last gets it. */
const compareWishes = ({ series: a }: Wish, { series: b }: Wish): number =>
  b.rule.repeatUntil.localeCompare(a.rule.repeatUntil) ||
  (a.terms?.basket[0]?.bookableId ?? '').localeCompare(b.terms?.basket[0]?.bookableId ?? '') ||
  a.id.localeCompare(b.id);

async function planCarrying(
  context: StaffContext,
  catalogue: Catalogue,
  ids: readonly string[],
  input: SeriesCarrying,
): Promise<(Carrying | Step)[]> {
  const drafted = await draftWishes(context, catalogue, ids, input);
  const steps = drafted.filter((one): one is Step => 'result' in one);
  const wishes = drafted.filter((one): one is Wish => 'draft' in one).toSorted(compareWishes);
  const dates = wishes.flatMap(({ draft }) => draft.dates);
  const shortfalls = await findShortfalls(context.db, catalogue, {
    wanted: dates.map((date) => usagesIn(catalogue, date)),
  });
  const taken = new Set(dates.filter((_, index) => shortfalls[index]));
  return [...steps, ...wishes.map((wish) => judgeWish(wish, taken, input))];
}

async function storeSequels(context: StaffContext, catalogue: Catalogue, steps: readonly Carrying[]): Promise<Outcome> {
  const planned = steps.map((step) => ({ ...step, sequel: buildSeries(step.draft) }));
  const sequels = planned.map(({ sequel }) => sequel);
  await insertSeries(context.db, sequels);
  await overwriteSeries(
    context.db,
    planned.map(({ series, sequel }) => ({ ...series, sequelId: sequel.id, version: series.version + 1 })),
  );
  const changes = planned.flatMap(({ draft, sequel }) =>
    draft.dates.map((date) => ({ before: null, after: { ...date, recurringBookingId: sequel.id } })),
  );
  return {
    results: planned.map(({ result, sequel }) => ({ ...result, sequelId: sequel.id })),
    tidings: [await storeUntold(context, catalogue, sequels, changes)],
  };
}

export function carryManySeries(
  outer: StaffContext,
  input: SeriesCarrying,
  isSimulation?: boolean,
): Promise<SeriesResults> {
  authorize(outer, 'manageBookings', 'create');
  const { repeatFrom, repeatUntil } = input;
  if (repeatUntil < repeatFrom) throw fieldProblem('repeatUntil', 'Das Ende darf nicht vor dem Beginn liegen.');
  if (repeatUntil > latestEndOf(repeatFrom))
    throw fieldProblem(
      'repeatUntil',
      `Eine Serie dauert höchstens ein Jahr, also bis zum ${formatDate(latestEndOf(repeatFrom))}.`,
    );
  return runOnSeries<Carrying>(
    outer,
    {
      plan: (context, catalogue, ids) => planCarrying(context, catalogue, ids, input),
      lock: ({ db }, steps) =>
        lockBookables(
          db,
          steps.flatMap(({ bookableIds }) => bookableIds),
        ),
      store: storeSequels,
      wording: {
        subject: `fortgeführt bis zum ${formatDate(repeatUntil)}`,
        opening: 'wir haben Ihre Serien fortgeführt. Sie gehen unter neuen Nummern weiter:',
      },
    },
    input,
    isSimulation,
  );
}
