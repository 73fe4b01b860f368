/**
 * Notices a database that hangs or cannot write, neither of which closes a connection.
 *
 * A time limit on each query could not tell a long export from a stall. So the watch asks on a connection of its own.
 */

import { statfs } from 'node:fs/promises';
import type { Socket } from 'node:net';
import type { Knex } from 'knex';
import { createConnection, type Connection, type RowDataPacket } from 'mysql2/promise';
import type { Logger } from 'pino';
import { buildConnectionOptions } from './connection.ts';
import { isWriteRefused } from './errors.ts';

const BEAT_MS = 1000;
/** Beats are counted and not seconds, so that a busy moment of this process is not blamed on the database. */
const MOST_SILENT_BEATS = 4;
/** Nothing tells when an outside database has space again, so a refused write is remembered for this long. */
const REFUSAL_MEMORY_MS = 30_000;
/** The engines grow a large table by 4 MiB at a time, and need room for their logs beside it. */
const LEAST_FREE_BYTES = 32 * 2 ** 20;

/** What a write shows in the process list while the binary log has no space, or a dump has locked the whole server. */
const HELD_UP = /commit|binlog|global read lock|backup lock|waiting for disk space/i;

const buildStallError = (): Error => Object.assign(new Error('The database has stalled'), { fatal: true });

export class DatabaseWatch {
  readonly #folder: string | undefined;
  readonly #sockets = new Set<Socket>();
  #connection: Connection | undefined;
  #ownSocket: Socket | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isAsking = false;
  #silentBeats = 0;
  #refusedAt = -Infinity;

  /** `folder` holds the database's files, if they lie on this machine. */
  constructor(folder?: string) {
    this.#folder = folder;
  }

  get #isStalled(): boolean {
    return this.#silentBeats > MOST_SILENT_BEATS;
  }

  /** Takes each socket of the pool. During a stall it fails at once, and with it the request that wanted it. */
  readonly track = (socket: Socket): void => {
    if (this.#isStalled) socket.destroy(buildStallError());
    else this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
  };

  start(knex: Knex, url: string, log: Logger): void {
    knex.on('query-error', (error: unknown) => {
      if (isWriteRefused(error)) this.#refusedAt = performance.now();
    });
    this.#timer = setInterval(() => {
      if (++this.#silentBeats === MOST_SILENT_BEATS + 1) {
        log.error('the database has stalled');
        for (const socket of this.#sockets) socket.destroy(buildStallError());
      }
      if (!this.#isAsking) void this.#ask(url);
    }, BEAT_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#connection?.destroy();
    this.#ownSocket?.destroy();
  }

  async takesWrites(): Promise<boolean> {
    if (performance.now() - this.#refusedAt < REFUSAL_MEMORY_MS) return false;
    if (!this.#folder) return true;
    const { bavail, bsize } = await statfs(this.#folder);
    return bavail * bsize >= LEAST_FREE_BYTES;
  }

  async #ask(url: string): Promise<void> {
    this.#isAsking = true;
    try {
      this.#connection ??= await createConnection(buildConnectionOptions(url, (socket) => (this.#ownSocket = socket)));
      // An address that has moved to another machine never answers on the old connection, hence the time limit.
      const [threads] = await this.#connection.query<RowDataPacket[]>({
        sql: 'SHOW PROCESSLIST',
        timeout: 5 * BEAT_MS,
      });
      const { database } = this.#connection.config;
      const isHeldUp = threads.some(
        ({ db, Time, State }) => db === database && Time > 1 && HELD_UP.test(String(State)),
      );
      if (!isHeldUp) this.#silentBeats = 0;
    } catch (error) {
      this.#ownSocket?.destroy();
      this.#connection = undefined;
      // A refusal is an answer too, and requests get their own just as quickly.
      if (!/TIME_?D?OUT/.test((error as NodeJS.ErrnoException).code ?? '')) this.#silentBeats = 0;
    } finally {
      this.#isAsking = false;
    }
  }
}
