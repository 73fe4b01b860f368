import type { Knex } from 'knex';
import { usersTable } from '#backend/people/users/tables.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { actionTitles } from '#backend/platform/history/actions.ts';
import { historyTable, type HistoryRow } from '#backend/platform/history/tables.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { AuditEntry, AuditQuery, AuditTopic } from '#common/api/office/audit.ts';
import { wholeDays } from '#common/domain/time.ts';
import { PERSON_SUBJECTS, presentAuditEntries } from './presenter.ts';

const SUBJECTS: Record<AuditTopic, string[]> = {
  settings: ['tenant', 'instance', 'workflow', 'holidays', 'caretakerMail', 'planView', 'outbox'],
  access: [...PERSON_SUBJECTS, 'role', 'group', 'apiToken'],
  offers: ['bookable', 'event', 'closure', 'coupon', 'feeGroup', 'feeSchedule', 'questions', 'file'],
  transfers: ['bank', 'treasury', 'export', 'import', 'privacy'],
  bookings: ['booking', 'series', 'season', 'customer', 'clubRequest', 'waitingList', 'document', 'payment'],
};

function matching(db: Db, word: string, pattern: string): Knex.QueryCallback {
  const people = db
    .shared(usersTable)
    .where(anyMatches(db.knex, ['mail', 'firstName', 'lastName'], pattern))
    .select('pk');
  const actions = Object.entries(actionTitles)
    .filter(([, title]) => title.toLowerCase().includes(word.toLowerCase()))
    .map(([action]) => action);
  // An id would match a short word by chance, and is only ever searched for by its start.
  return (either) =>
    void either
      .where(anyMatches(db.knex, ['details'], pattern))
      .orWhere(anyMatches(db.knex, ['subjectId'], pattern.slice(1)))
      .orWhereIn('action', actions)
      .orWhereIn('actorPk', people.clone())
      .orWhere((both) => void both.whereIn('subject', PERSON_SUBJECTS).whereIn('subjectId', people.clone()));
}

/** The history of a tenant, or with null that of the instance. */
export function listAudit(db: Db, tenantId: string | null, query: AuditQuery): Promise<List<AuditEntry>> {
  const { search = '', topic, startDate, endDate } = query;
  const rows = db.shared(historyTable).where({ tenantId });
  if (topic) rows.whereIn('subject', SUBJECTS[topic]);
  else rows.whereNotIn('subject', SUBJECTS.bookings);
  // These entries are few among those of the bookings, which a walk along the primary key would all have to pass.
  if (topic !== 'bookings') rows.from(db.knex.raw('?? FORCE INDEX (bySubject)', [historyTable.name]));
  if (startDate) rows.where('time', '>=', wholeDays(startDate).timeBegin);
  if (endDate) rows.where('time', '<', wholeDays(endDate).timeEnd);

  const words = search.split(/\s+/).filter(Boolean);
  for (const [index, pattern] of patternsOf(search).entries()) rows.where(matching(db, words[index] ?? '', pattern));

  const present = (found: HistoryRow[]): Promise<AuditEntry[]> => presentAuditEntries(db, found);
  return listOfRows({ rows, orderBy: ['pk'], direction: 'desc', present }, query);
}
