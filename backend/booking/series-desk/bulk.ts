/**
 * One action on many series. All of it is planned and held against the preview before anything is stored. It is then stored
 * in batches, so that the halls are never locked for long, and each batch is planned once more under its locks. Each batch
 * queues its mails on hold, and the end replaces them by one for each club. So a run that breaks off still tells what it did.
 */

import { randomUUID } from 'node:crypto';
import { chunk, uniq } from 'es-toolkit';
import { catalogueOf, type Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { dropHeldEntries, enqueue } from '#backend/platform/jobs/outbox.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { SeriesResult, SeriesResults } from '#common/api/booking/series-desk.ts';
import { defined } from '#common/defined.ts';
import { packGroups } from '#common/domain/packing.ts';
import { Problem } from '#common/errors.ts';
import { normalizeBookingNumber } from '../records/number.ts';
import { composeMails, type Tidings, type Wording } from './mails.ts';

const DATES_PER_BATCH = 200;

/** A mail holds a calendar entry for each date, and one statement must stay below the database's packet limit. */
const MAILS_AT_ONCE = 20;

export const UNKNOWN_SERIES = 'Diese Serie existiert nicht.';

const CHANGED_MEANWHILE = 'Die Serie oder ihre Halle wurde währenddessen geändert. Bitte sehen Sie sie noch einmal an.';

/** What is to happen to one series. */
export interface Step {
  result: SeriesResult;
  /** What else must be the same for the preview to hold, such as the dates' versions. */
  basis?: unknown;
}

export interface Outcome {
  results: SeriesResult[];
  tidings: Tidings[];
}

export interface BulkAction<Planned extends Step> {
  /** One step for each series, in the order in which they are to be stored. */
  plan: (context: StaffContext, catalogue: Catalogue, ids: readonly string[]) => Promise<(Planned | Step)[]>;
  lock: (context: StaffContext, steps: readonly Planned[]) => Promise<Catalogue>;
  store: (context: StaffContext, catalogue: Catalogue, steps: readonly Planned[]) => Promise<Outcome>;
  wording: Wording;
}

export const buildResult = (id: string, fields: Partial<SeriesResult>): SeriesResult => ({
  id,
  refusal: null,
  dates: 0,
  priceEur: 0,
  paidEur: 0,
  invoicedDates: 0,
  takenDays: [],
  sequelId: null,
  ...fields,
});

export const refuse = (id: string, refusal: string): Step => ({ result: buildResult(id, { refusal }) });

const writeStep = ({ result, basis }: Step): string => JSON.stringify([result, basis]);

const storeBatch = <Planned extends Step>(
  outer: StaffContext,
  action: BulkAction<Planned>,
  seen: readonly Planned[],
  hold: string,
): Promise<Outcome> =>
  inTransaction(outer, async (context) => {
    const catalogue = await action.lock(context, seen);
    const ids = seen.map(({ result }) => result.id);
    const expected = new Set(seen.map(writeStep));
    const steps = await action.plan(context, catalogue, ids);
    const unchanged = steps.filter((step): step is Planned => expected.has(writeStep(step)));
    const changed = steps.filter((step) => !expected.has(writeStep(step)));
    const refused = changed.map(({ result }) => refuse(result.id, CHANGED_MEANWHILE).result);
    if (unchanged.length === 0) return { results: refused, tidings: [] };
    const { results, tidings } = await action.store(context, catalogue, unchanged);
    await enqueue(context.db, mailJob, await composeMails(context.db, tidings, action.wording), hold);
    return { results: [...results, ...refused], tidings };
  });

const sendMails = (outer: StaffContext, tidings: readonly Tidings[], wording: Wording, hold: string): Promise<void> =>
  inTransaction(outer, async ({ db }) => {
    await dropHeldEntries(db, hold);
    for (const mails of chunk(await composeMails(db, tidings, wording), MAILS_AT_ONCE))
      await enqueue(db, mailJob, mails);
  });

export async function runOnSeries<Planned extends Step>(
  context: StaffContext,
  action: BulkAction<Planned>,
  input: { ids: string[]; previewId?: string },
  isSimulation = false,
): Promise<SeriesResults> {
  const ids = uniq(input.ids.map(normalizeBookingNumber));
  const steps = await action.plan(context, await catalogueOf(context.db), ids);
  const previewId = digestOf(steps.map(writeStep).toSorted().join());
  const results = new Map(steps.map(({ result }) => [result.id, result]));
  const hold = randomUUID();
  const tidings: Tidings[] = [];

  /** A batch that is refused as a whole is tried series by series, so that one of them does not hold up the others. */
  async function attempt(batch: readonly Planned[]): Promise<void> {
    try {
      const outcome = await storeBatch(context, action, batch, hold);
      for (const result of outcome.results) results.set(result.id, result);
      tidings.push(...outcome.tidings);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (batch.length > 1 && error.code !== 'server.busy') for (const step of batch) await attempt([step]);
      else for (const { result } of batch) results.set(result.id, refuse(result.id, error.document.detail).result);
    }
  }

  if (!isSimulation) {
    if (input.previewId !== undefined && input.previewId !== previewId) {
      throw new Problem('entity.stale', {
        detail:
          'Seit der Vorschau hat sich etwas geändert. Es wurde nichts gespeichert. Bitte prüfen Sie die neue Vorschau.',
      });
    }
    const due = steps.filter((step): step is Planned => step.result.refusal === null);
    for (const batch of packGroups(due, ({ result }) => result.dates + 1, DATES_PER_BATCH)) await attempt(batch);
    await sendMails(context, tidings, action.wording, hold);
  }
  return { previewId, series: ids.map((id) => defined(results.get(id))) };
}
