/** Takes in a round's wishes from a table with one option to a row. */

import { group as groupBy } from 'd3-array';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { UploadedFile } from '#backend/platform/http/body.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { ImportOptions, ImportResult, ImportRow } from '#common/api/office/imports.ts';
import { MOST_OPTION_ROOMS, MOST_OPTIONS, WishInput, WishOption } from '#common/api/office/seasons.ts';
import { defined } from '#common/defined.ts';
import { wishFields, type WishField } from '#common/domain/import-fields.ts';
import { listSeasonRoomIds } from '#common/domain/season-hours.ts';
import { nameOption } from '#common/domain/season-refusals.ts';
import { nameWish } from '#common/domain/season-week.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { findWishes, getSeason } from '../seasons/queries.ts';
import { lockOpenSeason, reviseSeason } from '../seasons/rounds.ts';
import { wishesTable, type SeasonRecord, type WishRow } from '../seasons/tables.ts';
import { buildWishRow, checkWish } from '../seasons/wishes.ts';
import { BadCell, bySchema, RowReader } from './cells.ts';
import { KnownCustomers } from './customer-matching.ts';
import type { CustomerInFile } from './customer-rows.ts';
import { readSheets } from './reader.ts';
import { assertAnswered, assertNoBadRows, presentResult } from './report.ts';
import { findTable, type Table } from './table.ts';
import { readTimeWords } from './time-words.ts';
import { Titles } from './titles.ts';

type Reader = RowReader<WishField>;

const CARRIED_FIELDS = ['club', 'customerId', 'group', 'rank', 'minutes', 'timesPerWeek'] as const;

/** Rows that agree in all but the option are one wish. An empty cell takes the value above it until the next wish begins. */
async function groupRows(table: Table<WishField>): Promise<Reader[][]> {
  let above: Reader['cells'] = {};
  const readers = await mapInTurns(table.rows, (row) => {
    const { club, customerId, group } = row.cells;
    const isSameClub = (!club || club === above.club) && (!customerId || customerId === above.customerId);
    const isSameWish = isSameClub && (group ? group === above.group : !club && !customerId);
    const cells = { ...row.cells };
    const carried = isSameWish ? CARRIED_FIELDS : CARRIED_FIELDS.slice(0, club || customerId ? 0 : 2);
    for (const field of carried) cells[field] ||= above[field];
    above = cells;
    return new RowReader(table, { ...row, cells });
  });
  const buildKey = ({ cells }: Reader): string =>
    CARRIED_FIELDS.map((field) => nameKeyOf(cells[field] ?? '')).join('\n');
  const keys = await mapInTurns(readers, buildKey);
  return [...groupBy(readers, (_, index) => keys[index]).values()];
}

const describeClub = ({ cells: { club = '', customerId = '' } }: Reader): CustomerInFile => ({
  pk: customerPkOf(customerId),
  fields: { company: club },
});

function readWeekdays(text: string): number[] {
  const weekdays = readTimeWords(text.replace(/\/|\boder\b/gi, ','))?.weekdays ?? [];
  if (weekdays.length === 0) throw new BadCell(`„${text.slice(0, 40)}“ sind keine Wochentage wie „Mo, Mi“.`);
  return weekdays;
}

function readRoomIds(titles: Titles, text: string): string[] {
  const whole = titles.find(text);
  const ids = (whole ? [text] : text.split(/\s*(?:[;\n]| \/ |\boder\b)\s*/).filter(Boolean)).flatMap((part) => {
    const lines = titles.findLines(part);
    if (!lines) throw titles.unknown(part);
    return lines.map(({ bookable }) => bookable.id);
  });
  if (ids.length > MOST_OPTION_ROOMS) throw new BadCell(`Möglich sind bis zu ${MOST_OPTION_ROOMS} Räume.`);
  return ids;
}

function readOption(reader: Reader, titles: Titles): WishOption | undefined {
  const bookableIds = reader.required('rooms', (text) => readRoomIds(titles, text));
  const weekdays = reader.required('weekdays', readWeekdays);
  const startTime = reader.required('startTime', bySchema(WishOption.properties.startTime));
  const endTime = reader.required('endTime', bySchema(WishOption.properties.endTime));
  return bookableIds && weekdays && startTime && endTime ? { bookableIds, weekdays, startTime, endTime } : undefined;
}

function readRank({ ranks }: SeasonRecord, text: string): number {
  const index = ranks.findIndex((name, at) => [nameKeyOf(name), String(at + 1)].includes(nameKeyOf(text)));
  if (index < 0) throw new BadCell(`„${text.slice(0, 40)}“ ist kein Rang. Möglich sind: ${ranks.join(', ')}.`);
  return index + 1;
}

async function judgeRows(
  db: TenantDb,
  season: SeasonRecord,
  table: Table<WishField>,
): Promise<{ reports: ImportRow[]; additions: NewRow<WishRow>[] }> {
  const groups = await groupRows(table);
  const catalogue = await catalogueOf(db);
  const titles = new Titles(catalogue);
  const roomIds = new Set(listSeasonRoomIds(season, catalogue));
  const customers = await KnownCustomers.load(db, groups.flat().map(describeClub), false);
  const buildKey = (row: NewRow<WishRow>): string =>
    [row.customerPk, nameKeyOf(row.groupName), row.minutes, row.groupName ? '' : row.options].join('\n');
  const known = new Map<string, NewRow<WishRow>>((await findWishes(db, season)).map((row) => [buildKey(row), row]));
  const additions: NewRow<WishRow>[] = [];

  function findCustomerPk(reader: Reader): number {
    const club = describeClub(reader);
    const name = reader.cells.club || reader.cells.customerId;
    const customer = reader.cells.club ? customers.find(club) : customers.all.find(({ pk }) => pk === club.pk);
    if (customer) return customer.pk;
    throw new BadCell(
      name ? `„${name.slice(0, 80)}“ ist kein Kunde. Bitte legen Sie ihn zuerst an.` : 'Die Angabe fehlt.',
    );
  }

  function judgeWish(readers: Reader[]): ImportRow[] {
    const first = defined(readers[0]);
    const rules = WishInput.properties;
    const customerPk = first.attempt('club', () => findCustomerPk(first));
    const fields = {
      group: first.optional('group', bySchema(rules.group)) ?? '',
      rank: first.optional('rank', (text) => readRank(season, text)),
      minutes: first.required('minutes', (text) => bySchema(rules.minutes)(text.replace(/\s*min\w*\.?$/i, ''))) ?? 0,
      timesPerWeek:
        first.optional('timesPerWeek', (text) => bySchema(rules.timesPerWeek)(text.replace(/\s*[x×]$/i, ''))) ?? 1,
    };
    const options = readers.map((reader) => {
      const option = readOption(reader, titles);
      if (option)
        reader.attempt('rooms', () => checkWish(season, catalogue, { ...fields, options: [option] }, roomIds));
      return option;
    });
    readers[MOST_OPTIONS]?.fail('group', `Ein Wunsch hat höchstens ${MOST_OPTIONS} Wunschzeiten.`);

    const row = buildWishRow(season, customerPk ?? 0, { ...fields, options: options.flatMap((one) => one ?? []) });
    const isBad = readers.some(({ errors }) => errors.length > 0);
    const stored = isBad ? undefined : known.get(buildKey(row));
    const compared = ['options', 'timesPerWeek', ...(row.isRanked ? (['rankNumber'] as const) : [])] as const;
    if (stored && compared.some((name) => stored[name] !== row[name]))
      first.warnings.push('Diese Gruppe hat schon einen Wunsch mit anderen Angaben. Er bleibt, wie er ist.');
    if (!isBad && !stored) {
      additions.push(row);
      known.set(buildKey(row), row);
    }
    const name = nameWish({ customerName: first.cells.club || (first.cells.customerId ?? ''), group: fields.group });
    return readers.map((reader, index) => {
      const option = options[index];
      if (isBad && reader.errors.length === 0) reader.fail('group', 'Eine andere Zeile dieses Wunschs ist fehlerhaft.');
      const place = option ? `: ${nameOption(option, (id) => catalogue.bookables.get(id)?.title ?? '')}` : '';
      return reader.report(isBad ? 'bad' : stored ? 'known' : 'new', `${name}, ${index + 1}. Wunschzeit${place}`);
    });
  }

  return { reports: (await mapInTurns(groups, judgeWish)).flat(), additions };
}

export async function importWishes(
  outer: TenantContext,
  seasonId: string,
  file: UploadedFile,
  options: ImportOptions,
  isSimulation: boolean,
): Promise<ImportResult> {
  authorize(outer, 'manageBookings', 'read');
  authorize(outer, 'manageBookings', 'update');
  const seen = await getSeason(outer.db, seasonId);
  const table = await findTable(await readSheets(file.content), wishFields, options, {
    keyFields: ['club', 'customerId'],
  });
  if (isSimulation) return presentResult(null, table, (await judgeRows(outer.db, seen, table)).reports);
  assertAnswered(table);
  return inTransaction(outer, async (context) => {
    const season = await lockOpenSeason(context.db, seasonId);
    const { reports, additions } = await judgeRows(context.db, season, table);
    if (!options.skipBadRows) assertNoBadRows(reports);
    if (additions.length > 0) {
      await context.db.insert(wishesTable, additions);
      await reviseSeason(context.db, season);
      await recordHistory(context, [{ action: 'season.wishesImported', subjectId: season.id, note: season.name }]);
    }
    return presentResult(null, table, reports);
  });
}
