/** Ending many series on one day. Their later dates are cancelled by the office, and so free of charge. */

import { sumBy } from 'es-toolkit';
import type { StaffContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { SeriesEnding, SeriesResults } from '#common/api/booking/series-desk.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatDate } from '#common/domain/format.ts';
import { toEuros } from '#common/domain/money.ts';
import { instantAt, localDateOf } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { lockBookings } from '../records/lock.ts';
import { findBookings } from '../records/queries.ts';
import { mayOnBooking } from '../records/rights.ts';
import { bookingsTable, type BookingRow } from '../records/tables.ts';
import { rejected } from '../records/transitions.ts';
import { lastDateOf } from '../series/sequel.ts';
import { overwriteSeries } from '../series/store.ts';
import type { SeriesRecord } from '../series/tables.ts';
import { buildResult, refuse, runOnSeries, UNKNOWN_SERIES, type Step } from './bulk.ts';
import { findSeriesOutlines } from './dates.ts';
import { storeUntold } from './mails.ts';

interface Ending extends Step {
  /** As it is going to be. */
  series: SeriesRecord;
  droppedIds: string[];
  /** It is locked too, so that a change of the same series waits even where no date is dropped. */
  lastId: string;
}

type Money = Pick<BookingRow, 'id' | 'priceCents' | 'paidCents' | 'forgivenCents' | 'attachments'>;

async function findMoney(db: TenantDb, ids: readonly string[], since: number): Promise<Map<string, Money>> {
  const rows: Money[] = await db
    .from(bookingsTable)
    .whereIn('recurringBookingId', ids)
    .where('timeBegin', '>=', since)
    .select('id', 'priceCents', 'paidCents', 'forgivenCents', 'attachments');
  return new Map(rows.map((row) => [row.id, row]));
}

const isInvoiced = ({ attachments }: Money): boolean => fromJson(attachments).some(({ type }) => type === 'invoice');

async function planEndings(
  context: StaffContext,
  ids: readonly string[],
  { lastDay }: SeriesEnding,
): Promise<(Ending | Step)[]> {
  const end = instantAt(lastDay, '24:00');
  const outlines = await findSeriesOutlines(context, ids);
  const money = await findMoney(context.db, ids, end);
  return ids.map((id) => {
    const outline = outlines.get(id);
    if (!outline) return refuse(id, UNKNOWN_SERIES);
    const { series, dates } = outline;
    const last = lastDateOf(dates);
    const dropped = dates.filter(({ state, timeBegin }) => occupies(state) && defined(timeBegin) >= end);
    if (![last, ...dropped].every((date) => mayOnBooking(context, 'update', date)))
      return refuse(id, 'Sie dürfen diese Serie nicht ändern.');
    // A series that has yet to begin loses all its dates, but its rule cannot end before it begins.
    const earliestEnd = defined([lastDay, localDateOf(series.first.timeBegin)].toSorted().at(-1));
    const repeatUntil = defined([earliestEnd, series.rule.repeatUntil].toSorted()[0]);
    if (dropped.length === 0 && repeatUntil === series.rule.repeatUntil)
      return refuse(id, `Sie hat nach dem ${formatDate(lastDay)} ohnehin keinen Termin.`);

    const amounts = dropped.flatMap((date) => money.get(date.id) ?? []);
    return {
      result: buildResult(id, {
        dates: dropped.length,
        priceEur: toEuros(sumBy(amounts, ({ priceCents }) => priceCents)),
        paidEur: toEuros(sumBy(amounts, ({ paidCents, forgivenCents }) => paidCents - forgivenCents)),
        invoicedDates: amounts.filter(isInvoiced).length,
      }),
      basis: [series.version, repeatUntil, dropped.map((date) => [date.id, date.version])],
      series: {
        ...series,
        rule: { ...series.rule, repeatUntil },
        skippedDates: series.skippedDates.filter(({ date }) => date <= lastDay),
        version: series.version + 1,
      },
      droppedIds: dropped.map((date) => date.id),
      lastId: last.id,
    };
  });
}

export function endManySeries(
  outer: StaffContext,
  input: SeriesEnding,
  isSimulation?: boolean,
): Promise<SeriesResults> {
  if (input.lastDay < localDateOf(Date.now()))
    throw fieldProblem(
      'lastDay',
      'Vergangene Termine bleiben bestehen. Bitte wählen Sie heute oder einen späteren Tag.',
    );
  const note = [`Die Serie endet am ${formatDate(input.lastDay)}.`, input.reason].filter(Boolean).join(' ');
  return runOnSeries<Ending>(
    outer,
    {
      plan: (context, _catalogue, ids) => planEndings(context, ids, input),
      lock: async ({ db }, steps) =>
        (
          await lockBookings(
            db,
            steps.flatMap(({ droppedIds, lastId }) => [...droppedIds, lastId]),
          )
        ).catalogue,
      async store(context, catalogue, steps) {
        const ended = steps.map(({ series }) => series);
        await overwriteSeries(context.db, ended);
        const dropped = await findBookings(
          context.db,
          steps.flatMap(({ droppedIds }) => droppedIds),
        );
        const changes = dropped.map((before) => ({ before, after: rejected(before, 'office', note), note }));
        const tidings = [await storeUntold(context, catalogue, ended, changes)];
        return { results: steps.map(({ result }) => result), tidings };
      },
      wording: {
        subject: `beendet: Die Termine nach dem ${formatDate(input.lastDay)} entfallen`,
        opening: [
          `diese Serien enden am ${formatDate(input.lastDay)}. Die späteren Termine entfallen und kosten Sie nichts.`,
          input.reason && `Grund: ${input.reason}`,
        ]
          .filter(Boolean)
          .join('\n'),
      },
    },
    input,
    isSimulation,
  );
}
