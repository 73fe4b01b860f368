import { countersTable, type CounterRow } from '#backend/accounting/documents/tables.ts';
import { tenantsTable } from '#backend/people/tenants/tables.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { readOutboxState } from '#backend/platform/jobs/outbox-state.ts';
import { outboxTable } from '#backend/platform/jobs/outbox.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { isPaused, setPaused } from '#backend/platform/system/pause.ts';
import { confirm } from '../confirm.ts';
import { assertMigrated, withExistingDatabase } from '../database.ts';
import { loadSettings } from '../installation.ts';

interface ResumeOptions {
  last?: string[];
  discardOutbox?: boolean;
  yes?: boolean;
}

const seriesOf = ({ tenantId, kind, year }: CounterRow): string => `${tenantId}/${kind}/${year}`;

/** A series may be missing from the backup, if its first document was issued afterwards. */
async function readCorrection(db: Db, text: string, stored: CounterRow[]): Promise<CounterRow> {
  const [, tenantId, kind, year, lastNumber] = /^([^/]+)\/(\w{1,20})\/(\d{4}|0)=(\d{1,9})$/.exec(text) ?? [];
  if (!tenantId || !kind) throw new StartupError(`„${text}“ ist ungültig. Erwartet wird Mandant/Art/Jahr=Nummer.`);
  if (!(await db.shared(tenantsTable).where({ id: tenantId }).first('id'))) {
    throw new StartupError(`Den Mandanten „${tenantId}“ gibt es nicht. Prüfen Sie die Angabe zu --last.`);
  }
  const correction = { tenantId, kind, year: Number(year), lastNumber: Number(lastNumber) };
  const issued = stored.find((counter) => seriesOf(counter) === seriesOf(correction))?.lastNumber ?? 0;
  if (correction.lastNumber < issued) {
    throw new StartupError(
      `In ${seriesOf(correction)} ist schon die Nummer ${issued} vergeben. Nennen Sie keine kleinere.`,
    );
  }
  return correction;
}

function printCounters(stored: CounterRow[], corrections: CounterRow[]): void {
  const before = new Map(stored.map((counter) => [seriesOf(counter), counter.lastNumber]));
  const after = new Map([...stored, ...corrections].map((counter) => [seriesOf(counter), counter.lastNumber]));
  console.log(after.size > 0 ? 'Zuletzt vergebene Belegnummern:' : 'Die Sicherung enthält keine Belegnummern.');
  for (const [series, last] of after) {
    console.log(
      `  ${series}=${last}${before.get(series) === last ? '' : `   (in der Sicherung: ${before.get(series) ?? 'keine'})`}`,
    );
  }
  console.log(
    'Wurden nach der Sicherung Belege ausgestellt, nennen Sie die letzte Nummer mit --last Mandant/Art/Jahr=Nummer.',
  );
}

async function discardPending(db: Db): Promise<void> {
  const outcome = {
    state: 'failed',
    lastError: 'Nach einer Wiederherstellung verworfen',
    dueAt: Date.now(),
    lease: null,
  } as const;
  await db.shared(outboxTable).where({ state: 'pending' }).update(outcome);
}

export async function resume({ last = [], discardOutbox, yes }: ResumeOptions): Promise<void> {
  await withExistingDatabase(loadSettings(), async (db) => {
    await assertMigrated(db);
    if (!(await isPaused(db))) {
      if (last.length > 0 || discardOutbox)
        throw new StartupError('Der Betrieb ruht nicht, daher wurde nichts geändert.');
      return console.log('Der Betrieb ruht nicht.');
    }

    const stored = await db.acrossTenants(countersTable).orderBy(['tenantId', 'kind', 'year']);
    const corrections = await Promise.all(last.map((text) => readCorrection(db, text, stored)));
    printCounters(stored, corrections);
    const { pending } = await readOutboxState(db);
    if (pending > 0)
      console.log(
        `Wartende E-Mails und Aufrufe: ${pending}. Sie werden ${discardOutbox ? 'verworfen' : 'jetzt gesendet'}.`,
      );
    await confirm('Stimmen die Nummern, und ist dies der echte Betrieb und keine Testkopie?', yes);

    await db.transaction(async (transaction) => {
      for (const counter of corrections)
        await transaction.acrossTenants(countersTable).insert(counter).onConflict().merge();
      if (discardOutbox) await discardPending(transaction);
      await setPaused(transaction, false);
    });
    console.log('Der Betrieb läuft wieder.');
  });
}
