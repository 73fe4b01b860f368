/** Links in mails that prove who reads a mailbox. Each expires, and works once. */

import { pick } from 'es-toolkit';
import { formatCount } from '#common/domain/format.ts';
import { MINUTE_MS } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import type { Context } from '../context.ts';
import type { Db } from '../db/db.ts';
import { fromJson, toJson } from '../db/table.ts';
import { countOf } from '../http/paging.ts';
import { enqueue } from '../jobs/outbox.ts';
import { countHit, secondsLeft } from '../limits/counters.ts';
import type { MailContent } from '../mail/content.ts';
import { digestOf, digestWithKey, newToken } from '../tokens.ts';
import { sealedMailJob, sealMail } from './jobs.ts';
import { mailedLinksTable } from './tables.ts';

export interface LinkKind<Payload> {
  /** Stored with each link, so never renamed. */
  purpose: string;
  lifetimeMs: number;
  /** Set where `limitMailsTo` has counted the request, or only staff can cause it. It then must get its mail. */
  isLimitedByAddress?: true;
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

/**
 * Refuses a request for one mail too many to an address. It counts whether or not the address has an account, so the
 * refusal tells a stranger nothing. Each occasion counts apart: requests that mail nothing must not use up another's.
 */
export async function limitMailsTo(
  { services: { db, settings } }: Context,
  mail: string,
  occasion: string,
): Promise<void> {
  const key = digestWithKey(settings.secretKey, 'mailbox', occasion, mail);
  if ((await countHit(db, key, PER_MS)) <= MOST_LINKS) return;
  const retryAfter = await secondsLeft(db, key);
  const wait = formatCount(Math.ceil(retryAfter / 60), 'Minute', 'Minuten');
  throw new Problem('request.rateLimited', {
    title: 'Keine weitere E-Mail gesendet',
    detail: `Für diese Adresse wurden eben schon ${MOST_LINKS} E-Mails angefordert, deshalb senden wir keine weitere. Bitte sehen Sie auch im Spam-Ordner nach, oder versuchen Sie es in ${wait} erneut.`,
    retryAfter,
  });
}

/** Mails a new link, and answers false where too many were sent just now. The caller has locked the subject. */
export async function mailLink<Payload>(
  { db, services }: Context,
  { purpose, lifetimeMs, isLimitedByAddress }: LinkKind<Payload>,
  { subject, payload, compose }: { subject: LinkSubject; payload: Payload; compose: (token: string) => MailContent },
): Promise<boolean> {
  const timeCreated = Date.now();
  const recent = db
    .shared(mailedLinksTable)
    .where({ purpose, ...subject })
    .where('timeCreated', '>', timeCreated - PER_MS);
  if (!isLimitedByAddress && (await countOf(recent)) >= MOST_LINKS) return false;

  const token = newToken();
  const link = { userPk: null, bookingPk: null, ...subject, purpose, timeCreated, expiresAt: timeCreated + lifetimeMs };
  await db.insertShared(mailedLinksTable, [{ ...link, tokenHash: digestOf(token), payload: toJson(payload) }]);
  const sealed = sealMail(services, compose(token));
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

/** All links of these bookings, or only those for one purpose. */
export async function dropLinksOfBookings(db: Db, bookingPks: readonly number[], purpose?: string): Promise<void> {
  await db
    .shared(mailedLinksTable)
    .whereIn('bookingPk', bookingPks)
    .where(purpose ? { purpose } : {})
    .delete();
}

/** Stores a link that is not mailed, under a token that its holder has already. */
export async function keepLink(
  db: Db,
  token: string,
  link: { purpose: string; bookingPk: number; validMs: number; payload: unknown },
): Promise<void> {
  const timeCreated = Date.now();
  const row = { ...pick(link, ['purpose', 'bookingPk']), tokenHash: digestOf(token), userPk: null, timeCreated };
  await db.insertShared(mailedLinksTable, [
    { ...row, expiresAt: timeCreated + link.validMs, payload: toJson(link.payload) },
  ]);
}
