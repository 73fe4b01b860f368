/** The record of a published round: all that it was decided on, all that was decided, and by whom. */

import { omit, sortBy } from 'es-toolkit';
import { customerIdOf, customerPkOf } from '#backend/people/customers/tables.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import type { Column } from '#backend/platform/http/csv.ts';
import type { Plan, Slot } from '#common/api/office/season-plan.ts';
import type { Publication } from '#common/api/office/season-publication.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { formatMinutes } from '#common/domain/hall-lanes.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { bookerNameOf, fullNameOf } from '#common/domain/names.ts';
import { nameOption } from '#common/domain/season-refusals.ts';
import { nameSlot } from '#common/domain/season-week.ts';
import { DAY_MINUTES } from '#common/domain/time.ts';
import { weekdayAbbreviation } from '#common/domain/weekdays.ts';
import { notFound, type Problem } from '#common/errors.ts';
import { readBoard } from '../seasons/board.ts';
import { findWishes, presentWish } from '../seasons/queries.ts';
import { listRecords } from '../seasons/records.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { addUp } from './preview.ts';
import { noticesTable, publicationsTable, type FrozenPlan, type NoticeRow } from './tables.ts';

const notPublished = (): Problem => notFound('Diese Runde ist noch nicht veröffentlicht.');

/** It comes before the series are stored, which would count as existing ones. */
export async function freezePlan({ db, viewer }: TenantContext, season: SeasonRecord, plan: Plan): Promise<void> {
  const board = await readBoard(db, season);
  const wishes = board.wishes.map((wish) => omit(wish, ['customerName', 'group']));
  const record = toJson<FrozenPlan>({ ...board, wishes, refusals: plan.refusals, isOptimal: plan.isOptimal });
  await db.insert(publicationsTable, [{ seasonPk: season.pk, actorPk: viewer?.pk ?? null, record }]);
}

export async function readPublication(db: TenantDb, { pk, publishedAt }: SeasonRecord): Promise<Publication> {
  if (publishedAt === null) throw notPublished();
  const columns = ['id', 'customerPk', 'seriesCount', 'dateCount', 'refusalCount', 'priceCents', 'isMailed'];
  const rows = await db
    .from(noticesTable)
    .join('customers', 'customers.pk', 'customerPk')
    .where({ seasonPk: pk })
    .orderBy('season_notices.pk')
    .select<(Omit<NoticeRow, 'letter'> & { name: string; company: string })[]>(...columns, 'name', 'company');
  const notices = rows.map((row) => ({
    id: row.id,
    customerId: customerIdOf(row.customerPk),
    name: bookerNameOf(row),
    ...addUp([row]),
    isMailed: Boolean(row.isMailed),
  }));
  return { ...addUp(rows), publishedAt, notices };
}

interface RecordLine {
  kind: string;
  text: string;
  club?: string;
  group?: string;
  rank?: number;
  lotNumber?: number;
  time?: number;
  actorName?: string;
}

export const recordColumns: Column<RecordLine>[] = [
  { header: 'Art', cell: ({ kind }) => kind },
  { header: 'Verein', cell: ({ club = '' }) => club },
  { header: 'Gruppe', cell: ({ group = '' }) => group },
  { header: 'Rang', cell: ({ rank }) => (rank ? { count: rank } : '') },
  { header: 'Losnummer', cell: ({ lotNumber }) => (lotNumber ? { count: lotNumber } : '') },
  { header: 'Zeitpunkt', cell: ({ time = null }) => ({ instant: time }) },
  { header: 'Von', cell: ({ actorName = '' }) => actorName },
  { header: 'Inhalt', cell: ({ text }) => text },
];

function describeWeekly({ timeBegin, timeEnd }: Interval): string {
  const [first, last] = [Math.floor(timeBegin / DAY_MINUTES), Math.ceil(timeEnd / DAY_MINUTES) - 1];
  const from = `${weekdayAbbreviation(first)} ${formatMinutes(timeBegin - first * DAY_MINUTES)}`;
  return `${from}–${last > first ? `${weekdayAbbreviation(last)} ` : ''}${formatMinutes(timeEnd - last * DAY_MINUTES)}`;
}

function describeRound(season: SeasonRecord, plan: FrozenPlan): RecordLine[] {
  const skipped = [season.skipsPublicHolidays && 'Feiertage', season.skipsHolidayPeriods && 'Ferien'].filter(Boolean);
  return [
    `${season.name}, ${formatDate(season.firstDay)} bis ${formatDate(season.lastDay)}`,
    `Antragsfrist: ${formatDate(season.applyUntil)}`,
    `Ränge: ${plan.ranks.map((name, index) => `${index + 1}. ${name}`).join(', ')}`,
    `Raster: ${plan.stepMinutes} Minuten. Ausgelassen: ${skipped.join(' und ') || 'nichts'}`,
    `Los: ${plan.lot}`,
  ].map((text) => ({ kind: 'Runde', text }));
}

export async function listRecordLines(context: TenantContext, season: SeasonRecord): Promise<RecordLine[]> {
  const { db } = context;
  const row = await db.from(publicationsTable).where({ seasonPk: season.pk }).first();
  if (!row) throw notPublished();
  const plan = fromJson(row.record);
  const titles = new Map(plan.rooms.map(({ id, title }) => [id, title]));
  const nameRoom = (id: string): string => titles.get(id) ?? 'Raum außerhalb der Runde';
  const describe = (slot: Slot): string => nameSlot(slot, nameRoom(slot.bookableId));
  const current = new Map((await findWishes(db, season)).map((wish) => [wish.id, presentWish(wish)]));
  const clubNames = new Map(plan.wishes.map(({ id, customerId }) => [customerId, current.get(id)?.customerName]));
  const reasons = new Map(plan.refusals.map(({ wishId, reason }) => [wishId, reason.replaceAll('\n', ' ')]));

  const ofWishes = sortBy(plan.wishes, [({ customerId }) => customerPkOf(customerId)]).flatMap((wish) => {
    const { id, customerId, rank, lotNumber, timesPerWeek, minutes, options, bans } = wish;
    const who = { club: clubNames.get(customerId), group: current.get(id)?.group, rank, lotNumber };
    const asked = options.map((option, index) => `${index + 1}. ${nameOption(option, nameRoom)}`).join('; ');
    const times = plan.times.filter(({ wishId }) => wishId === id);
    return [
      { kind: 'Wunsch', text: `${timesPerWeek} × ${minutes} Minuten: ${asked}` },
      ...bans.map((ban) => ({ kind: 'Ausgeschlossen', text: describe(ban) })),
      ...times.map((time) => ({ kind: time.isByHand ? 'Zugeteilt von Hand' : 'Zugeteilt', text: describe(time) })),
      ...[reasons.get(id) ?? []].flat().map((text) => ({ kind: 'Absage', text })),
    ].map((line) => ({ ...line, ...who }));
  });
  const changes = (await listRecords(context, season)).toReversed().map(({ text, note, time, actorName }) => ({
    kind: 'Änderung',
    text: note ? `${text}. Begründung: ${note}` : text,
    time,
    actorName,
  }));
  const actor = row.actorPk === null ? null : await findPersonByPk(db, row.actorPk);
  return [
    ...describeRound(season, plan),
    ...ofWishes,
    ...changes,
    {
      kind: 'Veröffentlicht',
      text: plan.isOptimal ? 'Der Plan ist nachweislich der beste.' : 'Der Plan ist nicht als der beste bewiesen.',
      time: season.publishedAt ?? undefined,
      actorName: actor ? fullNameOf(actor.user) || actor.user.id : 'Gelöschtes Konto',
    },
    ...plan.caps.map(({ customerId, minutes }) => ({
      kind: 'Obergrenze',
      club: clubNames.get(customerId),
      text: `${formatNumber(minutes / 60)} Std. pro Woche`,
    })),
    ...plan.lastTimes.map((time) => ({
      kind: 'Vorsaison',
      club: clubNames.get(time.customerId),
      text: describe(time),
    })),
    ...plan.rooms.map(({ title, offered, minutesBefore, minutesAfter }) => ({
      kind: 'Raum',
      text: `${title}: ${offered.map(describeWeekly).join(', ')}. Puffer: ${minutesBefore} und ${minutesAfter} Minuten`,
    })),
    ...plan.standing.map((use) => ({
      kind: 'Bestehende Serie',
      text: `${describeWeekly(use)}, ${nameRoom(use.bookableId)}`,
    })),
  ];
}
