/** How each change is made safe to repeat. One that is not listed here runs in one transaction with its key. */

import type { Endpoint } from '#common/api/endpoint.ts';
import { api, type Route } from '#common/api/index.ts';

/**
 * - `atomic`: the key, the change and its answer are stored in one transaction.
 * - `gathered`: the same, but the handler opens the transaction, because several requests may share it.
 * - `inSteps`: the key is stored before the handler runs and the answer after it. This is for a handler that calls
 *   another service, commits more than once, goes on after a failed transaction or uses `services.db`.
 * - `anew`: the key is ignored, since running again does no harm.
 */
export type RepeatWay = 'atomic' | 'gathered' | 'inSteps' | 'anew';

const EXCEPTIONS: Partial<Record<Route, RepeatWay>> = {
  'POST /api/{tenantId}/checkout': 'gathered',

  'POST /api/{tenantId}/bookings/bulk-commit': 'inSteps',
  'POST /api/{tenantId}/bookings/bulk-reject': 'inSteps',
  'POST /api/{tenantId}/recurring-bookings/bulk-end': 'inSteps',
  'POST /api/{tenantId}/recurring-bookings/bulk-continuation': 'inSteps',
  'POST /api/{tenantId}/documents/collective': 'inSteps',
  'POST /api/{tenantId}/bank-statements': 'inSteps',
  'POST /api/{tenantId}/bookings/import': 'inSteps',
  'POST /api/{tenantId}/bookables/import': 'inSteps',
  'POST /api/{tenantId}/bookings/{id}/online-payments/{paymentId}/refund': 'inSteps',
  'POST /api/{tenantId}/payments/test-page/{paymentId}': 'inSteps',
  'POST /api/{tenantId}/payments/holds/{id}/other-way': 'inSteps',
  'POST /api/{tenantId}/payments/holds/{id}/give-up': 'inSteps',
  'POST /api/{tenantId}/mail/test': 'inSteps',
  'POST /api/instances/mail/test': 'inSteps',
  'DELETE /api/tenants/{tenantId}': 'inSteps',
  'POST /auth/signup': 'inSteps',
  'POST /auth/resendverificationemail': 'inSteps',
  'POST /auth/reset': 'inSteps',
  'POST /auth/resetpassword': 'inSteps',
  'POST /auth/sso/finish': 'inSteps',
  'POST /auth/signout': 'inSteps',
  'GET /auth/signout': 'inSteps',
  'POST /api/user/second-factor/setup': 'inSteps',
  'POST /api/user/second-factor/recovery-codes': 'inSteps',
  'POST /api/user/second-factor/remove': 'inSteps',

  // Credentials are checked every time, so that a repeat never lets in someone who has been locked out since.
  'POST /auth/signin': 'anew',
  'POST /auth/sso/start': 'anew',
  'POST /auth/sso/signin': 'anew',
  'POST /auth/sso/signup': 'anew',

  // These ask the provider how things stand now. A second start leads to the page of the first, unless that is paid.
  'POST /api/{tenantId}/payments': 'anew',
  'POST /api/{tenantId}/bookings/{id}/online-payments/check': 'anew',

  // These store nothing.
  'POST /api/{tenantId}/closures/preview': 'anew',
  'POST /api/{tenantId}/messages/preview': 'anew',
  'POST /api/{tenantId}/events/{id}/box-office/quote': 'anew',
  'POST /api/{tenantId}/displacements/preview': 'anew',
  'POST /api/{tenantId}/calendar/move-preview': 'anew',
  'POST /api/{tenantId}/workflow/task-preview': 'anew',
  'POST /api/{tenantId}/holidays/reading': 'anew',
  'POST /api/{tenantId}/mail/preview': 'anew',
  'POST /api/instances/mail/preview': 'anew',
  'POST /api/document-templates/warnings': 'anew',
  'POST /api/{tenantId}/lockers/connection-test': 'anew',
  'POST /api/{tenantId}/payments/connection-test': 'anew',
};

export const isChange = (route: Route): boolean => (api[route] as Endpoint).changesState ?? !route.startsWith('GET');

export function findRepeatWay(route: Route): RepeatWay {
  const { isCallback, produces }: Endpoint = api[route];
  return !isChange(route) || isCallback || produces ? 'anew' : (EXCEPTIONS[route] ?? 'atomic');
}
