import { randomUUID } from 'node:crypto';
import { renderPdf } from '#backend/accounting/documents/pdf/renderer.ts';
import { findLogo } from '#backend/accounting/documents/templates.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toFlag, toJson } from '#backend/platform/db/table.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { formatNumber } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { notFound } from '#common/errors.ts';
import type { SeasonRecord } from '../seasons/tables.ts';
import { writeNotice } from './letter.ts';
import { countOutcome, type Outcome } from './preview.ts';
import { noticesTable, type NoticeLetter, type NoticeRow } from './tables.ts';

interface NoticeFile {
  fileName: string;
  content: Buffer;
}

export async function typesetNotice(db: TenantDb, letter: NoticeLetter, isSample = false): Promise<NoticeFile> {
  const logo = await findLogo(db, (await getTenant(db, db.tenantId)).settings.logoUrl);
  const content = await renderPdf({ ...letter, logo: logo ? await readBlob(db, logo.pk) : null, isSample });
  if (!content) throw new Error('Der Bescheid konnte nicht gesetzt werden.');
  return { fileName: `${letter.sheet.name}.pdf`, content };
}

export async function downloadNotice(
  db: TenantDb,
  only: Pick<NoticeRow, 'id'> & ({ seasonPk: number } | { customerPk: number }),
): Promise<NoticeFile> {
  const notice = await db.from(noticesTable).where(only).first();
  if (!notice) throw notFound('Diesen Bescheid gibt es nicht.');
  return typesetNotice(db, fromJson(notice.letter));
}

/** The notice of a customer that has been erased since is gone. */
export async function attachNotice(
  db: TenantDb,
  id: string,
): Promise<{ filename: string; contentType: string; content: Buffer }[]> {
  const notice = await db.from(noticesTable).where({ id }).first();
  if (!notice) return [];
  const { fileName, content } = await typesetNotice(db, fromJson(notice.letter));
  return [{ filename: fileName, contentType: 'application/pdf', content }];
}

export const locateClubSeasons = (tenantId: string, customerPk: number): string =>
  `/vereine/${tenantId}/${customerIdOf(customerPk)}?view=seasons`;

function writeMail(season: SeasonRecord, outcome: Outcome, noticeId: string): Omit<MailContent, 'to'> {
  const { customer, hasAccount } = outcome;
  const { seriesCount, refusalCount } = countOutcome(outcome);
  return {
    subject: `Ihr Bescheid: ${season.name}`,
    noticeId,
    blocks: [
      greeting(''),
      { text: `den Bescheid für ${bookerNameOf(customer)} finden Sie im Anhang.` },
      knownFacts([
        ['Saison', season.name],
        ['Zugeteilte Zeiten', formatNumber(seriesCount)],
        ['Auf der Warteliste', refusalCount > 0 ? formatNumber(refusalCount) : ''],
      ]),
      ...(hasAccount
        ? [{ button: 'Vereinskonto öffnen', url: locateClubSeasons(customer.tenantId, customer.pk) }]
        : []),
    ],
  };
}

export async function issueNotices(
  { db, tenant }: TenantContext,
  catalogue: Catalogue,
  season: SeasonRecord,
  outcomes: readonly Outcome[],
  time: number,
): Promise<void> {
  const issued = outcomes.map((outcome) => ({ outcome, id: randomUUID() }));
  await db.insert(
    noticesTable,
    await mapInTurns(issued, ({ outcome, id }) => ({
      id,
      seasonPk: season.pk,
      customerPk: outcome.customer.pk,
      ...countOutcome(outcome),
      isMailed: toFlag(outcome.mails.length > 0),
      letter: toJson(writeNotice(tenant, catalogue, season, outcome, time)),
    })),
  );
  await enqueue(
    db,
    mailJob,
    issued.flatMap(({ outcome, id }) =>
      outcome.mails.map((to) => ({ payload: { to, ...writeMail(season, outcome, id) } })),
    ),
  );
}

export async function moveNotices(db: TenantDb, fromPk: number, toPk: number): Promise<void> {
  await db.from(noticesTable).where({ customerPk: fromPk }).update({ customerPk: toPk });
}

/** A notice holds its recipient's name and address. What it decided stays in the round's record. */
export async function dropNotices(db: TenantDb, customerPks: readonly number[]): Promise<void> {
  await db.from(noticesTable).whereIn('customerPk', customerPks).delete();
}

/** For the copy of a person's data. */
export async function exportNotices(db: TenantDb, customerPk: number): Promise<NoticeLetter[]> {
  return (await db.from(noticesTable).where({ customerPk }).orderBy('pk')).map(({ letter }) => fromJson(letter));
}
