/** One server's open event streams. It asks the database only while there is one. */

import { PassThrough, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { group as groupBy } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Logger } from 'pino';
import { personsOfSessions } from '#backend/people/auth/sessions.ts';
import type { Db } from '#backend/platform/db/db.ts';
import { PING_MS, type LiveEvents } from '#common/api/office/live.ts';
import { formatNumber } from '#common/domain/format.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { Problem } from '#common/errors.ts';
import { changesFor, tenantNewsOf, type TenantNews } from './audience.ts';
import { HistoryFeed } from './feed.ts';

declare module '#backend/platform/services.ts' {
  interface Services {
    live: LiveHub;
  }
}

const POLL_MS = 400;
/** A quiet stream notices this soon that its session has ended. One with news checks before it sends them. */
const SESSION_CHECK_MS = 5000;
const MOST_STREAMS = 1000;
export const MOST_STREAMS_PER_USER = 20;
/** A client that has stopped reading is cut off; it loads everything anew when it is back. */
const MOST_UNREAD_BYTES = 512 * 1024;

export interface Subscription {
  tenantId: string;
  userPk: number;
  sessionToken: string;
}

interface Listener extends Subscription {
  stream: PassThrough;
  checkedAt: number;
  sentAt: number;
}

export class LiveHub {
  private readonly db: Db;
  private readonly log: Logger;
  private readonly listeners = new Set<Listener>();
  private watch?: { started: Promise<void>; ended: Promise<void> };
  private isClosed = false;

  constructor(db: Db, log: Logger) {
    this.db = db;
    this.log = log;
  }

  async subscribe(subscription: Subscription): Promise<Readable> {
    this.assertRoomFor(subscription);
    const listener = { ...subscription, stream: new PassThrough(), checkedAt: Date.now(), sentAt: 0 };
    this.listeners.add(listener);
    listener.stream.on('close', () => this.listeners.delete(listener));
    await (this.watch ??= this.startWatch()).started.catch((error: unknown) => {
      this.end(listener);
      throw error;
    });
    this.send(listener, 'ready', {});
    return listener.stream;
  }

  /** Ends every stream, since the server cannot stop while one is open. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const listener of this.listeners) this.end(listener);
    await this.watch?.ended;
  }

  private assertRoomFor({ userPk }: Subscription): void {
    if (this.isClosed) throw new Problem('server.busy', { retryAfter: 5 });
    if (this.listeners.size >= MOST_STREAMS) {
      throw new Problem('server.busy', {
        detail: `Der Server hält schon ${formatNumber(MOST_STREAMS)} Fenster zugleich aktuell. Bitte versuchen Sie es gleich erneut.`,
        retryAfter: 5,
      });
    }
    if ([...this.listeners].filter((other) => other.userPk === userPk).length < MOST_STREAMS_PER_USER) return;
    throw new Problem('request.rateLimited', {
      detail: `Ihr Konto ist an ${MOST_STREAMS_PER_USER} Stellen zugleich geöffnet. Bitte schließen Sie ein Fenster.`,
      retryAfter: 30,
    });
  }

  private startWatch(): { started: Promise<void>; ended: Promise<void> } {
    const feed = new HistoryFeed(this.db);
    const started = feed.skipToEnd();
    return { started, ended: this.follow(feed, started) };
  }

  private async follow(feed: HistoryFeed, started: Promise<void>): Promise<void> {
    try {
      await started;
      while (this.listeners.size > 0) {
        await sleep(POLL_MS);
        await this.relay(feed);
      }
    } catch (error) {
      // Clients then show that they are cut off, come back, and load what they have missed.
      this.log.warn({ err: error }, 'live updates interrupted');
      for (const listener of this.listeners) this.end(listener);
    }
    this.watch = undefined;
  }

  private async relay(feed: HistoryFeed): Promise<void> {
    const { entries, floodedTenantIds } = await feed.read();
    const entriesOf = groupBy(entries, (entry) => entry.tenantId);
    for (const [tenantId, listeners] of groupBy([...this.listeners], (listener) => listener.tenantId)) {
      const [own, isFlooded] = [entriesOf.get(tenantId) ?? [], floodedTenantIds.includes(tenantId)];
      const isCheckDue = listeners.some(({ checkedAt }) => Date.now() - checkedAt >= SESSION_CHECK_MS);
      if (own.length > 0 || isFlooded || isCheckDue)
        await this.tell(listeners, await tenantNewsOf(this.db.forTenant(tenantId), own), isFlooded);
    }
    for (const listener of this.listeners) if (Date.now() - listener.sentAt >= PING_MS) this.send(listener, 'ping', {});
  }

  /** The queries do not grow with the number of listeners. */
  private async tell(listeners: readonly Listener[], news: TenantNews, isFlooded: boolean): Promise<void> {
    const personOf = await personsOfSessions(this.db, uniq(listeners.map(({ sessionToken }) => sessionToken)));
    for (const listener of listeners) {
      const person = personOf(listener.sessionToken);
      listener.checkedAt = Date.now();
      if (!person || !hasAdminAccess(person.permissions, news.tenantId)) this.end(listener);
      else if (isFlooded) this.send(listener, 'everything', {});
      else {
        const changes = changesFor(person, news);
        if (changes.length > 0) this.send(listener, 'changes', changes);
      }
    }
  }

  private send<Name extends keyof LiveEvents>(listener: Listener, name: Name, data: LiveEvents[Name]): void {
    const { stream } = listener;
    if (!stream.writable) return;
    listener.sentAt = Date.now();
    if (stream.writableLength > MOST_UNREAD_BYTES) stream.destroy();
    else stream.write(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  }

  private end(listener: Listener): void {
    this.listeners.delete(listener);
    listener.stream.end();
  }
}
