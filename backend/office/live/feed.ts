/** Follows the history of all tenants, whichever server wrote it. */

import { uniq } from 'es-toolkit';
import type { Db } from '#backend/platform/db/db.ts';
import { historyTable, type HistoryRow } from '#backend/platform/history/tables.ts';
import { MINUTE_MS } from '#common/domain/time.ts';

export type FeedEntry = Pick<HistoryRow, 'pk' | 'tenantId' | 'subject' | 'subjectId' | 'action' | 'actorPk'>;

export interface News {
  entries: FeedEntry[];
  /** The tenants in which too much has happened to list it, as during an import. */
  floodedTenantIds: (string | null)[];
}

const COLUMNS = ['pk', 'tenantId', 'subject', 'subjectId', 'action', 'actorPk'] as const;
const MOST_ENTRIES = 1000;
const MOST_GAPS = 2000;

/**
 * Keys are given when a row is written and seen when it is committed, so a later key can show first. The keys that were
 * passed over are therefore asked for again, for a minute; most belong to transactions that were rolled back.
 */
export class HistoryFeed {
  private readonly db: Db;
  private lastPk = 0;
  private readonly gapsUntil = new Map<number, number>();

  constructor(db: Db) {
    this.db = db;
  }

  /** Goes on from the newest entry. */
  async skipToEnd(): Promise<void> {
    const newest = await this.db.shared(historyTable).orderBy('pk', 'desc').limit(MOST_ENTRIES).pluck('pk');
    this.lastPk = Math.max(this.lastPk, (newest.at(-1) ?? 1) - 1);
    for (const pk of newest.toReversed()) this.passTo(pk);
  }

  async read(): Promise<News> {
    const { db, lastPk } = this;
    const late = await this.readGaps();
    const fresh = await db
      .shared(historyTable)
      .where('pk', '>', lastPk)
      .orderBy('pk')
      .limit(MOST_ENTRIES)
      .select(...COLUMNS);
    if (fresh.length < MOST_ENTRIES) {
      for (const { pk } of fresh) this.passTo(pk);
      return { entries: [...late, ...fresh], floodedTenantIds: [] };
    }
    await this.skipToEnd();
    const flooded = await db
      .shared(historyTable)
      .fromRaw('history FORCE INDEX (PRIMARY)')
      .where('pk', '>', lastPk)
      .distinct()
      .pluck<string[]>('tenantId');
    return { entries: late, floodedTenantIds: uniq(flooded) };
  }

  private passTo(pk: number): void {
    const until = Date.now() + MINUTE_MS;
    for (let gap = Math.max(this.lastPk + 1, pk - MOST_GAPS); gap < pk; gap++) this.gapsUntil.set(gap, until);
    this.lastPk = Math.max(this.lastPk, pk);
  }

  private async readGaps(): Promise<FeedEntry[]> {
    const { db, gapsUntil } = this;
    for (const [pk, until] of gapsUntil) if (until < Date.now() || gapsUntil.size > MOST_GAPS) gapsUntil.delete(pk);
    if (gapsUntil.size === 0) return [];
    const late = await db
      .shared(historyTable)
      .whereIn('pk', [...gapsUntil.keys()])
      .orderBy('pk')
      .select(...COLUMNS);
    for (const { pk } of late) gapsUntil.delete(pk);
    return late;
  }
}
