import { usersTable } from '#backend/people/users/tables.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { presentEntry } from '#backend/platform/history/queries.ts';
import type { HistoryRow } from '#backend/platform/history/tables.ts';
import type { AuditEntry } from '#common/api/office/audit.ts';

/** Their entries hold only the user's key, so that an erased account is gone from the history too. */
export const PERSON_SUBJECTS = ['user', 'member'];

/** Those whose id is a number or a code that people know. Any other has its name in the note. */
const NUMBERED_SUBJECTS = new Set(['booking', 'series', 'coupon', 'document', 'customer']);

const personPkOf = ({ subject, subjectId }: HistoryRow): number | null =>
  PERSON_SUBJECTS.includes(subject) ? Number(subjectId) : null;

export async function presentAuditEntries(db: Db, rows: readonly HistoryRow[]): Promise<AuditEntry[]> {
  const pks = rows.flatMap((row) => [row.actorPk, personPkOf(row)]).filter((pk) => pk !== null);
  const users = await db.shared(usersTable).whereIn('pk', pks).select('pk', 'mail', 'firstName', 'lastName');
  const usersByPk = new Map<number | null, (typeof users)[number]>(users.map((user) => [user.pk, user]));

  return rows.map((row) => {
    const entry = presentEntry({ ...usersByPk.get(row.actorPk), ...row });
    const personPk = personPkOf(row);
    if (personPk !== null) return { ...entry, subject: usersByPk.get(personPk)?.mail ?? 'Gelöschtes Konto' };
    if (NUMBERED_SUBJECTS.has(row.subject)) return { ...entry, subject: row.subjectId };
    return { ...entry, subject: entry.note, note: '' };
  });
}
