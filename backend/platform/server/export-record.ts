/** Every export is recorded on its way out, so that a new one cannot be forgotten. */

import type { Context as KoaContext } from 'koa';
import type { Endpoint } from '#common/api/endpoint.ts';
import { inTransaction, type Context } from '../context.ts';
import { recordHistory } from '../history/commands.ts';
import type { Download } from '../http/reply.ts';

const EXPORTED_TYPES = /csv|spreadsheet|zip/;
const NO_FILTERS = new Set(['sort', 'order', 'columns']);

/** Filters are named without their values, which can be somebody's name. */
function filtersOf({ query }: Endpoint, http: KoaContext): string[] {
  const fields = Object.entries(query?.properties ?? {}) as [string, { title?: string }][];
  return fields.filter(([name]) => http.query[name] && !NO_FILTERS.has(name)).map(([name, { title }]) => title ?? name);
}

export async function recordExport(
  outer: Context,
  endpoint: Endpoint,
  http: KoaContext,
  { fileName }: Download,
): Promise<void> {
  if (!EXPORTED_TYPES.test(endpoint.produces ?? '')) return;
  const filters = filtersOf(endpoint, http).join(', ');
  const changes = filters ? [{ label: 'Eingegrenzt nach', from: '', to: filters }] : [];
  await inTransaction(outer, (context) =>
    recordHistory(context, [{ action: 'export.made', subjectId: '', note: fileName, changes }]),
  );
}
