import Koa from 'koa';
import helmet from 'koa-helmet';
import type { Api } from '#common/api/index.ts';
import { notFound, Problem } from '#common/errors.ts';
import type { Handlers } from '../http/handler.ts';
import { answerProblems } from '../http/problems.ts';
import { logRequests, requestIdOf, type RequestObserver } from '../http/request-log.ts';
import type { Services } from '../services.ts';
import { serveClients } from './clients.ts';
import { createRouter } from './router.ts';

const securityHeaders = (isHttps: boolean): Koa.Middleware =>
  helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        // Map tiles, and pictures that an office links to.
        imgSrc: ["'self'", 'data:', 'blob:', 'https:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        frameAncestors: ["'self'"],
      },
    },
    // Tile servers ask for the origin.
    referrerPolicy: { policy: 'strict-origin-when-cross-origin' },
    strictTransportSecurity: isHttps && { includeSubDomains: false },
  });

/** A client that goes away mid-answer is not a failure of ours. */
const HANG_UPS = ['ECONNRESET', 'EPIPE', 'ERR_STREAM_PREMATURE_CLOSE', 'HPE_INVALID_EOF_STATE'];

export function createApp(services: Services, handlers: Handlers<Api>, observe?: RequestObserver): Koa {
  const router = createRouter(services, handlers);
  const { trustProxy } = services.settings;
  const app = new Koa({ proxy: trustProxy > 0, maxIpsCount: trustProxy });
  app.on('error', (error: NodeJS.ErrnoException, http: Koa.Context) => {
    if (HANG_UPS.includes(error.code ?? '')) return;
    services.log.error({ err: error, requestId: requestIdOf(http) }, 'answer failed');
  });
  app.use(services.traffic.count);
  app.use(logRequests(services.log, observe));
  app.use(answerProblems(services.log));
  app.use(securityHeaders(services.publicUrl.startsWith('https:')));
  app.use(router.routes());
  app.use(serveClients(services));
  app.use((http) => {
    const hasOtherMethod = router.match(http.path, http.method).path.length > 0;
    throw hasOtherMethod ? new Problem('request.methodNotAllowed') : notFound('Diese Adresse existiert nicht.');
  });
  return app;
}
