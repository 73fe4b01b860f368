import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { send } from '@koa/send';
import type { Middleware } from 'koa';
import { notFound } from '#common/errors.ts';
import { packageRoot } from '../package-info.ts';
import type { Services } from '../services.ts';

declare module '#backend/platform/hooks.ts' {
  interface Hooks {
    /** The title and description of a portal page, as HTML. */
    writePageHead(services: Services, path: string): Promise<string>;
  }
}

const API_PATH = /^\/(api|auth|csv|excel)(\/|$)/;
const ADMIN_PATH = /^\/admin(?=\/|$)/;
const FILE_PATH = /\.\w{1,12}$/;
/** The door's page is a program of its own within the portal's folder. */
const DOOR_PATH = '/einlass/';
const PLAIN_HEAD = /<title>.*?<meta name="description"[^>]*>/s;

/** The top of the catalogue stands in the HTML, so that a slow phone shows it a second before the script has run. */
const CATALOGUE_TOP = /<!-- catalogue -->.*<!-- \/catalogue -->/s;
const CATALOGUE_PATHS = ['/', '/objektanzeige'];

/** Without the database the page still opens, and says itself what is wrong. */
async function withOwnHead(services: Services, page: string, path: string): Promise<string> {
  try {
    const head = await services.hooks.writePageHead(services, path);
    return page.replace(PLAIN_HEAD, () => head);
  } catch (error) {
    services.log.warn({ err: error }, 'page served without its own head');
    return page;
  }
}

/** Serves the built portal at `/` and the desktop's renderer at `/admin`. Any path that is no file is a page. */
export const serveClients =
  (services: Services): Middleware =>
  async (http, next) => {
    if (API_PATH.test(http.path) || !['GET', 'HEAD'].includes(http.method)) return next();

    const isAdmin = ADMIN_PATH.test(http.path);
    const root = join(packageRoot, 'dist', isAdmin ? 'admin' : 'portal');
    const path = http.path.replace(ADMIN_PATH, '');
    // Assets have their content's hash in their name.
    http.set('Cache-Control', path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache');
    try {
      if (FILE_PATH.test(path) || path === DOOR_PATH) {
        await send(http, path, { root, index: 'index.html' });
      } else {
        const html = await readFile(join(root, 'index.html'), 'utf8');
        const page = CATALOGUE_PATHS.includes(path) ? html : html.replace(CATALOGUE_TOP, '');
        http.type = 'html';
        http.body = isAdmin ? page : await withOwnHead(services, page, path);
      }
    } catch {
      throw notFound('Diese Datei existiert nicht.');
    }
  };
