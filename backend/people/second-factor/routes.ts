import type { Handlers } from '#backend/platform/http/handler.ts';
import { sessionTokenOf } from '#backend/platform/http/session-cookie.ts';
import type { AccountProof, secondFactorEndpoints } from '#common/api/people/second-factor.ts';
import { defined } from '#common/defined.ts';
import { getUser } from '../users/queries.ts';
import {
  activateApp,
  removeSecondFactor,
  renewRecoveryCodes,
  resetSecondFactor,
  startAppSetup,
  type Proof,
} from './commands.ts';
import { presentSecondFactor } from './queries.ts';

const readProof = ({ body, http }: { body: AccountProof; http: { ip: string } }): Proof => ({
  ...body,
  address: http.ip,
});

export const secondFactorHandlers: Handlers<typeof secondFactorEndpoints> = {
  'GET /api/user/second-factor': presentSecondFactor,
  'POST /api/user/second-factor/setup': (request) => startAppSetup(request, readProof(request)),
  'POST /api/user/second-factor/activate': async (request) => ({
    recoveryCodes: await activateApp(request, request.body.code, defined(sessionTokenOf(request.http))),
  }),
  'POST /api/user/second-factor/recovery-codes': async (request) => ({
    recoveryCodes: await renewRecoveryCodes(request, readProof(request)),
  }),
  'POST /api/user/second-factor/remove': (request) => removeSecondFactor(request, readProof(request)),
  'DELETE /api/users/{id}/second-factor': async (request) =>
    resetSecondFactor(request, (await getUser(request.db, request.params.id)).pk),
};
