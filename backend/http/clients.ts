import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { send } from '@koa/send';
import type { Middleware } from 'koa';
import { notFound } from '#common/errors.ts';
import { packageRoot } from '../package-info.ts';

const API_PATH = /^\/(api|auth|csv|excel)(\/|$)/;
const ADMIN_PATH = /^\/admin(?=\/|$)/;
const FILE_PATH = /\.\w{1,12}$/;

/** Serves the built portal at `/` and the desktop's renderer at `/admin`. Any path that is no file is a page. */
export const serveClients = (): Middleware => async (http, next) => {
  if (API_PATH.test(http.path) || !['GET', 'HEAD'].includes(http.method)) return next();

  const root = join(packageRoot, 'dist', ADMIN_PATH.test(http.path) ? 'admin' : 'portal');
  const path = http.path.replace(ADMIN_PATH, '');
  // Assets have their content's hash in their name.
  http.set('Cache-Control', path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache');
  try {
    if (FILE_PATH.test(path)) {
      await send(http, path, { root });
    } else {
      http.type = 'html';
      http.body = await readFile(join(root, 'index.html'), 'utf8');
    }
  } catch {
    throw notFound('Diese Datei existiert nicht.');
  }
};
