import { previewDunning } from '#backend/accounting/dunning/cases.ts';
import { putOnHold } from '#backend/accounting/dunning/holds.ts';
import { runDunning } from '#backend/accounting/dunning/runs.ts';
import { noticesTable } from '#backend/accounting/dunning/tables.ts';
import { remindersTable } from '#backend/accounting/open-items/tables.ts';
import { saveTenant } from '#backend/office/tenants/commands.ts';
import { usualDunningLevels } from '#common/domain/dunning.ts';
import { addDays, DAY_MS, localDateOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

export async function addDunningFees({ sport }: DemoTown): Promise<void> {
  const dunningLevels = usualDunningLevels.map((level, index) => ({ ...level, feeEur: 2.5 * index }));
  sport.tenant = await saveTenant(sport, { id: sport.tenant.id, dunningLevels });
}

/** Two runs of the last months for the oldest invoices, so that today's has every level. */
export async function addDunningRuns({ sport }: DemoTown): Promise<void> {
  const { db } = sport;
  for (const [count, daysAgo] of [
    [3, 50],
    [8, 20],
  ] as const) {
    const { cases } = await previewDunning(sport);
    const notices = cases.flatMap(({ itemId, stage, next }) =>
      stage === 'due' && next?.way ? { itemId, level: next.level } : [],
    );
    const { timeSent } = await runDunning(sport, { notices: notices.slice(0, count) });
    const earlier = timeSent - daysAgo * DAY_MS;
    await db
      .from(noticesTable)
      .where({ timeSent })
      .update({ timeSent: earlier, payUntil: addDays(localDateOf(earlier), 10) });
    await db.from(remindersTable).where({ timeSent }).update({ timeSent: earlier });
  }
  const last = (await previewDunning(sport)).cases.at(-1);
  if (last)
    await putOnHold(sport, { itemIds: [last.itemId], reason: 'Widerspruch: Halle war verschlossen', until: null });
}
