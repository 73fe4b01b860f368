/** Links in mails that prove who reads a mailbox. Each expires, and works once. */

import type { Context } from '#backend/context.ts';
import type { Db } from '#backend/db/db.ts';
import { fromJson, toJson } from '#backend/db/table.ts';
import { countOf } from '#backend/http/paging.ts';
import { enqueue } from '#backend/jobs/outbox.ts';
import { digestOf, newToken } from '#backend/tokens.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import type { MailContent } from '../mail/content.ts';
import { sealedMailJob } from './jobs.ts';
import { mailedLinksTable } from './tables.ts';

export interface LinkKind<Payload> {
  /** Stored with each link, so never renamed. */
  purpose: string;
  lifetimeMs: number;
  /** Only carries the type. */
  payload?: Payload;
}

export type LinkSubject = { userPk: number } | { bookingPk: number };

export interface Link<Payload> {
  userPk: number | null;
  bookingPk: number | null;
  payload: Payload;
}

/** Anyone can ask for these mails, so a mailbox gets only so many of a kind. */
const MOST_LINKS = 3;
const PER_MS = 15 * MINUTE_MS;

/** Mails a new link, and answers false where too many were sent just now. The caller has locked the subject. */
export async function mailLink<Payload>(
  { db, services }: Context,
  { purpose, lifetimeMs }: LinkKind<Payload>,
  { subject, payload, compose }: { subject: LinkSubject; payload: Payload; compose: (token: string) => MailContent },
): Promise<boolean> {
  const timeCreated = Date.now();
  const recent = db
    .shared(mailedLinksTable)
    .where({ purpose, ...subject })
    .where('timeCreated', '>', timeCreated - PER_MS);
  if ((await countOf(recent)) >= MOST_LINKS) return false;

  const token = newToken();
  const link = { userPk: null, bookingPk: null, ...subject, purpose, timeCreated, expiresAt: timeCreated + lifetimeMs };
  await db.insertShared(mailedLinksTable, [{ ...link, tokenHash: digestOf(token), payload: toJson(payload) }]);
  const mail = compose(token);
  const sealed = { to: mail.to, subject: mail.subject, sealed: services.secrets.seal(JSON.stringify(mail)) };
  await enqueue(db, sealedMailJob, [{ payload: sealed, bookingPk: link.bookingPk ?? undefined }]);
  return true;
}

/** Reads a link without using it up. To use it: lock its subject, read it again, act, and `dropLinks`. */
export async function getLink<Payload>(db: Db, { purpose }: LinkKind<Payload>, token: string): Promise<Link<Payload>> {
  const row = await db
    .shared(mailedLinksTable)
    .where({ purpose, tokenHash: digestOf(token) })
    .where('expiresAt', '>', Date.now())
    .first();
  if (!row) throw new Problem('link.invalid');
  return { userPk: row.userPk, bookingPk: row.bookingPk, payload: fromJson(row.payload) as Payload };
}

export async function dropLinks(db: Db, subject: LinkSubject): Promise<void> {
  await db.shared(mailedLinksTable).where(subject).delete();
}
