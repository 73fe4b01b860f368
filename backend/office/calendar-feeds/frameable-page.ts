import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Context as KoaContext } from 'koa';
import { packageRoot } from '#backend/platform/package-info.ts';
import { renderTemplate } from '#backend/platform/templates.ts';
import { Problem } from '#common/errors.ts';

/** It has no script and no form, and takes no notice of a session, so any site may frame it. */
const FRAMEABLE =
  "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors *";

/** A public plan. Its template gets it as `plan`, which is null where there is no such plan. */
export async function renderFrameablePage(
  http: KoaContext,
  fileName: string,
  reading: Promise<object>,
): Promise<string> {
  const plan = await reading.catch((error: unknown) => {
    // In a frame on the town's site, a sentence is better than a problem document.
    if (error instanceof Problem && error.document.status === 404) return null;
    throw error;
  });
  http.status = plan ? 200 : 404;
  http.set({ 'Content-Security-Policy': FRAMEABLE, 'Cross-Origin-Resource-Policy': 'cross-origin' });
  http.remove('X-Frame-Options');
  const template = await readFile(join(packageRoot, 'resources/templates', fileName), 'utf8');
  return renderTemplate(template, { plan });
}
