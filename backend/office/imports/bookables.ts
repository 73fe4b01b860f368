import { randomUUID } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import {
  catalogueOf,
  lockCatalogue,
  type BookableRecord,
  type Catalogue,
} from '#backend/offers/bookables/catalogue.ts';
import { assertMayUseLabels } from '#backend/offers/bookables/labels.ts';
import { hasRoomForPublicBookable, labelsInUse } from '#backend/offers/bookables/queries.ts';
import { addBookables, columnsOf } from '#backend/offers/bookables/store.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { isAllowed } from '#backend/platform/authorize.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import type { BookableFields, BookablePatch } from '#common/api/offers/bookables.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { formatNumber } from '#common/domain/format.ts';
import { importFields, type BookableField } from '#common/domain/import-fields.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { fieldProblem, Problem } from '#common/errors.ts';
import { saveBookable } from '../bookables/commands.ts';
import { importedTable } from '../imported-records.ts';
import { compareBookable, readBookable, summaryOf } from './bookable-rows.ts';
import { BadCell, RowReader } from './cells.ts';
import { describePlace } from './findings.ts';
import { readSheets } from './reader.ts';
import { assertAnswered, assertAsPreviewed, assertNoBadRows, presentResult } from './report.ts';
import { runImport } from './runs.ts';
import { findTable, type Table } from './table.ts';
import { Titles } from './titles.ts';

const MAX_BOOKABLE_ROWS = 2000;

interface Candidate {
  report: ImportRow;
  reader: RowReader<BookableField>;
  id: string;
  fields: BookableFields;
  wholeId?: string;
  /** For a row that differs from the stored offer. */
  patch?: BookablePatch;
}

const isNew = ({ report }: Candidate): boolean => report.status === 'new';

/** A whole is a stored bookable or a row of the file, before or after its parts. */
function linkWholes(context: StaffContext, titles: Titles, candidates: readonly Candidate[]): void {
  const inFile = new Map(candidates.filter(isNew).map((candidate) => [nameKeyOf(candidate.fields.title), candidate]));
  function wholeIdOf(part: Candidate, title: string): string {
    const stored = titles.find(title);
    if (stored && !isAllowed(context, 'manageBookables', 'update', stored.ownerPk))
      throw new BadCell(`Sie dürfen „${stored.title}“ nicht ändern.`);
    const whole = stored ?? inFile.get(nameKeyOf(title));
    if (!whole) throw titles.unknown(title);

    const above = new Set([inFile.get(nameKeyOf(title))]);
    for (const row of above) above.add(inFile.get(nameKeyOf(row?.reader.cells.whole ?? '')));
    if (above.has(part)) throw new BadCell('So wäre das Objekt ein Teil von sich selbst.');
    if ([...above].some((row) => row?.reader.errors.length))
      throw new BadCell(`Die Zeile von „${title}“ ist fehlerhaft.`);
    return whole.id;
  }
  // The second round reaches the parts of a whole that the first found to be bad.
  for (const candidate of [...inFile.values(), ...inFile.values()]) {
    if (candidate.reader.errors.length === 0)
      candidate.wholeId = candidate.reader.optional('whole', (title) => wholeIdOf(candidate, title));
  }
}

function markDifferences(
  context: StaffContext,
  candidate: Candidate,
  stored: BookableRecord,
  options: ImportOptions,
): void {
  const { reader, report, fields } = candidate;
  if (reader.errors.length > 0 || !isAllowed(context, 'manageBookables', 'read', stored.ownerPk)) return;
  const { patch, differences } = compareBookable(reader, fields, stored);
  if (differences.length === 0) return;
  Object.assign(report, { status: 'changed', differences });
  candidate.patch = { ...patch, id: stored.id };

  let obstacle = '';
  if (patch.priceCategories && stored.priceCategories.length > 1)
    obstacle = 'Das Objekt hat gestaffelte Preise. Bitte ändern Sie sie dort.';
  if (!isAllowed(context, 'manageBookables', 'update', stored.ownerPk))
    obstacle = `Sie dürfen „${stored.title}“ nicht ändern.`;
  if (obstacle && options.updateChangedRows) reader.fail('title', obstacle);
  else if (obstacle) reader.warnings.push(obstacle);
}

/** A title that the tenant has already is compared with what is stored. */
function judge(
  context: StaffContext,
  catalogue: Catalogue,
  table: Table<BookableField>,
  options: ImportOptions,
): Candidate[] {
  const labels = labelsInUse(catalogue);
  const storedTitles = groupBy(catalogue.bookables.values(), ({ title }) => nameKeyOf(title));
  const firstRows = new Map<string, string>();
  const candidates = table.rows.map((row): Candidate => {
    const reader = new RowReader(table, row);
    const fields = readBookable(reader);
    const key = nameKeyOf(fields.title);
    reader.optional('tags', () => assertMayUseLabels(context, fields, labels));
    if (key && firstRows.has(key)) reader.fail('title', `„${fields.title}“ steht schon in ${firstRows.get(key)}.`);
    const status = storedTitles.has(key) || firstRows.has(key) ? 'known' : 'new';
    if (!firstRows.has(key)) firstRows.set(key, describePlace(row));
    return {
      reader,
      fields,
      id: randomUUID(),
      report: reader.report(status, summaryOf(fields, row.cells.whole)),
    };
  });
  for (const candidate of candidates) {
    const [stored, twin] = storedTitles.get(nameKeyOf(candidate.fields.title)) ?? [];
    if (stored && !twin) markDifferences(context, candidate, stored, options);
  }
  linkWholes(context, new Titles(catalogue), candidates);
  for (const { report } of candidates) if (report.errors.length > 0) report.status = 'bad';
  return candidates;
}

async function storeRows(context: StaffContext, candidates: readonly Candidate[], importPk: number): Promise<void> {
  const { db, viewer } = context;
  const publicCount = candidates.filter(({ fields }) => fields.isPublic).length;
  if (publicCount > 0 && !(await hasRoomForPublicBookable(context, publicCount)))
    throw new Problem('bookable.limitReached');

  const links = candidates.flatMap(({ id, wholeId }) =>
    wholeId ? { bookableId: wholeId, linkedId: id, kind: 'part' as const } : [],
  );
  const wholeIds = links.map(({ bookableId }) => bookableId);
  await lockBookables(db, wholeIds);
  const rows = candidates.map(({ id, fields }) => ({
    id,
    ...columnsOf(fields, false),
    ownerPk: viewer.pk,
    timeCreated: Date.now(),
    version: 1,
  }));
  await addBookables(db, rows, links);
  await db.insert(
    importedTable,
    candidates.map(({ id }) => ({ fingerprint: id, importPk, bookingPk: null, bookableId: id })),
  );
  await renewCatalogue(db);
  await recordHistory(
    context,
    candidates.map(({ id, fields }) => ({ action: 'bookable.created', subjectId: id, note: fields.title })),
  );
}

export async function importBookables(
  outer: StaffContext,
  file: UploadedFile,
  options: ImportOptions,
  isSimulation: boolean,
): Promise<ImportResult> {
  const table = await findTable(await readSheets(file.content), importFields.bookables, options, {
    keyFields: ['title'],
  });
  if (table.rows.length > MAX_BOOKABLE_ROWS)
    throw fieldProblem(
      'file',
      `Die Datei hat mehr als ${formatNumber(MAX_BOOKABLE_ROWS)} Objekte. Bitte teilen Sie sie auf.`,
    );

  let candidates = judge(outer, await catalogueOf(outer.db), table, options);
  const reports = (): ImportRow[] => candidates.map(({ report }) => report);
  if (isSimulation) return presentResult(null, table, reports());
  assertAnswered(table);

  const id = await runImport(
    outer,
    { kind: 'bookables', fileName: file.name, rowCount: candidates.length },
    async (context, run) => {
      candidates = judge(context, await lockCatalogue(context.db), table, options);
      if (!options.skipBadRows) assertNoBadRows(reports());
      assertAsPreviewed(reports(), options);
      const accepted = candidates.filter(isNew);
      await storeRows(context, accepted, run.pk);
      for (const { report, patch } of options.updateChangedRows ? candidates : [])
        if (patch && report.status === 'changed') await saveBookable(context, patch);
      return accepted.length;
    },
  );
  return presentResult(id, table, reports());
}
