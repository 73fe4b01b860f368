import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { getBookable, type Catalogue } from '../bookables/catalogue.ts';
import { addBlocks, blocksIn, blocksOf } from './blocks.ts';
import { closuresTable } from './closures.ts';
import { fromNow } from './queries.ts';

/**
 * A closure reaches the parts through their whole. A part that has just been taken out of it is as damaged as before,
 * so it becomes one of the closure's own rooms. The caller has locked the catalogue and the whole.
 */
export async function keepFormerPartsClosed(
  db: TenantDb,
  before: Catalogue,
  after: Catalogue,
  wholeId: string,
): Promise<void> {
  const { relatedBookableIds: partIds } = getBookable(after, wholeId);
  const formerIds = getBookable(before, wholeId).relatedBookableIds.filter((id) => !partIds.includes(id));
  if (formerIds.length === 0) return;

  const blocks = await blocksIn(db, [wholeId, ...before.hierarchy.wholesOf(wholeId)], fromNow());
  for (const [closurePk, [block]] of groupBy(blocks, (row) => row.closurePk)) {
    if (!closurePk || !block) continue;
    const closedIds = await blocksOf(db, { closurePk }).pluck('bookableId');
    const openedIds = formerIds.filter((id) =>
      [id, ...after.hierarchy.wholesOf(id)].every((above) => !closedIds.includes(above)),
    );
    await addBlocks(db, { closurePk }, openedIds, pick(block, ['timeBegin', 'timeEnd']));
    const closure = db.from(closuresTable).where({ pk: closurePk });
    const [stored] = await closure.clone().pluck('rooms');
    const rooms = fromJson(defined(stored));
    const added = openedIds.map((id) => pick(getBookable(after, id), ['id', 'title']));
    await closure.update({ rooms: toJson([...rooms, ...added]) });
  }
}
