import type { Handlers } from '#backend/platform/http/handler.ts';
import { setSessionCookie } from '#backend/platform/http/session-cookie.ts';
import { limitGuesses } from '#backend/platform/limits/rates.ts';
import type { accountEndpoints } from '#common/api/people/accounts.ts';
import { startSession } from '../auth/sessions.ts';
import { changePassword, requestPasswordReset, resendVerification, signUp, verifyAddress } from './commands.ts';

export const accountHandlers: Handlers<typeof accountEndpoints> = {
  'POST /auth/signup': (request) => signUp(request, request.body),
  'POST /auth/verify': (request) => verifyAddress(request, request.body.token),
  'POST /auth/resendverificationemail': (request) => resendVerification(request, request.body.id),
  'POST /auth/reset': (request) => requestPasswordReset(request, request.body.email),
  'POST /auth/resetpassword': async (request) => {
    const { body, db, http, services, viewer } = request;
    const change = (): Promise<void> => changePassword(request, body);
    await (body.token ? change() : limitGuesses(services, { address: http.ip, mail: body.id }, change));
    // Whoever has just typed the old password stays signed in, with a new session.
    if (viewer && !body.token) setSessionCookie(http, services.publicUrl, await startSession(db, viewer.pk));
  },
};
