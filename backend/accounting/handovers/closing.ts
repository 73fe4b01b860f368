import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { formatDate } from '#common/domain/format.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import { fieldProblem } from '#common/errors.ts';
import { closedPeriodsTable, findLastClosedDay } from '../ledger/periods.ts';
import { findPending } from './differences.ts';
import { hasBatches, lockSettings } from './settings.ts';

/** A tenant that hands its claims over has to finish that first, since they would otherwise be booked in a later period. */
export const closePeriod = (outer: TenantContext, lastDay: LocalDate): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    if (lastDay >= localDateOf(Date.now())) throw fieldProblem('until', 'Abschließen lassen sich nur vergangene Tage.');
    const { startDate } = await lockSettings(db);
    const closed = await findLastClosedDay(db);
    if (closed === lastDay) return;
    if (closed !== null && lastDay < closed)
      throw fieldProblem(
        'until',
        `Die Bücher sind schon bis zum ${formatDate(closed)} abgeschlossen.`,
        'period.closed',
      );
    if ((await hasBatches(db)) && (await findPending(db, startDate)).differences.some(({ date }) => date <= lastDay))
      throw fieldProblem(
        'until',
        'Forderungen dieses Zeitraums sind noch nicht übergeben. Bitte erstellen Sie zuerst die Übergabe.',
      );
    await db
      .acrossTenants(closedPeriodsTable)
      .insert({ tenantId: db.tenantId, lastDay })
      .onConflict()
      .merge(['lastDay']);
    await recordHistory(context, [
      { action: 'treasury.closed', subjectId: '', note: `bis zum ${formatDate(lastDay)}` },
    ]);
  });
