/**
 * Reads a file in three steps. All its new entries are stored in one transaction. They are then booked in several, so that no
 * checkout waits long. If that breaks off, the rest wait with their proposals, and the next upload goes on with them.
 */

import { group as groupBy } from 'd3-array';
import { chunk, pick, sortBy, sumBy, uniq, zip } from 'es-toolkit';
import { createWorker } from '#backend/platform/child-process.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { toFlag } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { batchesOf } from '#backend/platform/http/paging.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { ReadEntry, StatementReport } from '#common/api/accounting/bank-statements.ts';
import { formatCount } from '#common/domain/format.ts';
import { toEuros } from '#common/domain/money.ts';
import { fieldProblem } from '#common/errors.ts';
import { underBankLock } from '../bank-accounts/lock.ts';
import { compareWithKnown, type Entry } from './duplicates.ts';
import type { Movement, StatementFile } from './formats/statement.ts';
import { matchEntries } from './matching.ts';
import { openEntry, presentEntries, type OpenedEntry } from './queries.ts';
import type { ReaderAnswer } from './statement-reader.child.ts';
import { bookNewEntries } from './steps.ts';
import { entriesTable, type EntryRow } from './tables.ts';
import { listWarnings } from './warnings.ts';

const ROWS_PER_READ = 1000;

const askReader = createWorker<Buffer, ReaderAnswer>('accounting/bank-statements/statement-reader.child.ts', {
  heapMb: 800,
  timeLimitMs: 60_000,
});

export async function readFiles(content: Buffer): Promise<StatementFile[]> {
  const answer = await askReader(content);
  if (!answer) throw fieldProblem('file', 'Die Datei ist zu umfangreich, um sie zu lesen. Bitte teilen Sie sie auf.');
  if ('failure' in answer) throw fieldProblem('file', answer.failure);
  return answer.files;
}

type FileEntry = Entry & Movement;

type Verdict = Pick<ReadEntry, 'id' | 'status' | 'reason'>;

const ITEMIZED = 'Die Einzelposten dieser Sammelbuchung stehen in einer anderen Datei.';

const listEntries = ({ statements }: StatementFile): FileEntry[] =>
  statements.flatMap(({ account, format, movements }) =>
    movements.map((movement) => ({ ...movement, account, format, state: 'new', isErased: 0 })),
  );

/** Answers the entries that no earlier file has brought, and the keys of the stored batches whose parts are among them. */
async function findFresh(
  context: TenantContext,
  files: readonly FileEntry[][],
): Promise<{ fresh: FileEntry[]; itemizedPks: number[] }> {
  const stored: OpenedEntry[] = [];
  for await (const some of batchesOf({
    rows: context.db.from(entriesTable).whereIn('date', uniq(files.flat().map(({ date }) => date))),
    orderBy: ['date', 'pk'],
    present: (rows: EntryRow[]) => mapInTurns(rows, (row) => openEntry(context, row)),
  }))
    stored.push(...some);
  const known = groupBy<Entry, [string]>(stored, ({ date }) => date);
  const fresh: FileEntry[] = [];
  for (const entries of files) {
    const inEuros = entries.filter(({ currency }) => currency === 'EUR');
    const near = uniq(inEuros.map(({ date }) => date)).flatMap((date) => known.get(date) ?? []);
    const { duplicates, itemized } = await compareWithKnown(inEuros, near);
    for (const sum of itemized) sum.state = 'itemized';
    for (const entry of inEuros.filter((one) => !duplicates.has(one))) {
      fresh.push(entry);
      if (!known.get(entry.date)?.push(entry)) known.set(entry.date, [entry]);
    }
  }
  return { fresh, itemizedPks: stored.filter(({ state }) => state === 'itemized').map(({ pk }) => pk) };
}

async function previewEntries(context: TenantContext, files: readonly FileEntry[][]): Promise<Map<FileEntry, Verdict>> {
  const { fresh } = await findFresh(context, files);
  const ordered = sortBy(
    fresh.filter(({ state }) => state === 'new'),
    ['date', ({ isReturn }) => Number(isReturn)],
  );
  const verdicts = new Map(
    fresh.map((entry): [FileEntry, Verdict] => [entry, { id: null, status: 'setAside', reason: ITEMIZED }]),
  );
  for (const [entry, { isSure, action, reason }] of zip(ordered, await matchEntries(context.db, ordered, 'inTurn')))
    verdicts.set(entry, { id: null, status: isSure ? 'booked' : action ? 'proposed' : 'open', reason });
  return verdicts;
}

/** Answers each new entry with its key. */
const storeEntries = (
  outer: TenantContext,
  name: string,
  files: readonly FileEntry[][],
): Promise<[FileEntry, number][]> =>
  underBankLock(outer, async (context) => {
    const { db, services } = context;
    const { fresh, itemizedPks } = await findFresh(context, files);
    if (fresh.length === 0) return [];
    await db.from(entriesTable).whereIn('pk', itemizedPks).update({ state: 'itemized', reason: ITEMIZED });
    const rows = await mapInTurns(fresh, ({ currency: _currency, name: party, iban, purpose, ...entry }) => ({
      ...entry,
      sealedName: services.secrets.seal(party),
      sealedPurpose: services.secrets.seal(purpose),
      sealedIban: services.secrets.seal(iban),
      isReturn: toFlag(entry.isReturn),
      reason: entry.state === 'itemized' ? ITEMIZED : '',
      isFinal: 0 as const,
    }));
    const firstPk = await db.insert(entriesTable, rows);
    const note = `${name.slice(0, 200).toWellFormed()}, ${formatCount(fresh.length, 'neuer Umsatz', 'neue Umsätze')}`;
    await recordHistory(context, [{ action: 'bank.statementRead', subjectId: '', note }]);
    // Nobody else adds entries under the lock, so the keys are read back in order.
    return zip(fresh, await db.from(entriesTable).where('pk', '>=', firstPk).orderBy('pk').pluck('pk'));
  });

async function takeEntries(
  context: TenantContext,
  name: string,
  files: readonly FileEntry[][],
): Promise<Map<FileEntry, Verdict>> {
  const stored = await storeEntries(context, name, files);
  const reasons = await bookNewEntries(context, new Map(stored.map(([entry, pk]) => [pk, entry])));
  const verdicts = new Map<FileEntry, Verdict>();
  for (const [entry, pk] of stored) {
    const reason = reasons.get(pk);
    if (reason !== undefined) verdicts.set(entry, { id: String(pk), status: 'booked', reason });
  }
  const others = stored.filter(([entry]) => !verdicts.has(entry));
  for (const some of chunk(others, ROWS_PER_READ)) {
    const pks = some.map(([, pk]) => pk);
    const presented = await presentEntries(
      context,
      await context.db.from(entriesTable).whereIn('pk', pks).orderBy('pk'),
    );
    for (const [[entry], verdict] of zip(some, presented))
      verdicts.set(entry, pick(verdict, ['id', 'status', 'reason']));
  }
  return verdicts;
}

const explainLeftOut = ({ currency }: FileEntry): Verdict =>
  currency === 'EUR'
    ? { id: null, status: 'duplicate', reason: 'Dieser Umsatz wurde schon eingelesen.' }
    : { id: null, status: 'foreignCurrency', reason: `Der Umsatz lautet auf ${currency}.` };

export async function takeStatements(
  context: TenantContext,
  name: string,
  files: readonly StatementFile[],
  { simulate = false, acceptsWarnings = false }: { simulate?: boolean; acceptsWarnings?: boolean } = {},
): Promise<StatementReport> {
  const warnings = listWarnings(context.tenant, files);
  if (warnings.length > 0 && !simulate && !acceptsWarnings)
    throw fieldProblem('file', `${warnings.join(' ')} Es wurde nichts gespeichert.`, 'bank.doubtfulStatement');
  const entries = files.map(listEntries);
  // With the parts of a batch first, its sum is known when it comes.
  const ordered = sortBy(entries, [(ofFile) => Number(ofFile[0]?.format !== 'camt.054')]);
  const verdicts = simulate ? await previewEntries(context, ordered) : await takeEntries(context, name, ordered);
  return {
    entries: entries.flat().map((entry) => ({
      ...pick(entry, ['date', 'name', 'purpose', 'currency']),
      amountEur: toEuros(entry.cents),
      ...(verdicts.get(entry) ?? explainLeftOut(entry)),
    })),
    pendingCount: sumBy(
      files.flatMap(({ statements }) => statements),
      ({ pendingCount }) => pendingCount,
    ),
    warnings,
  };
}
