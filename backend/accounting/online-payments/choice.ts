/** Which ways to pay a tenant offers to whom. */

import { activePaymentApps, applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { PaymentApp } from '#common/api/people/tenants.ts';
import { isOnlineProvider, ON_SITE, type PaymentProvider } from '#common/domain/payment-methods.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { fieldProblem } from '#common/errors.ts';
import { modeOf, type Channel } from './gateways.ts';

export type Asking = Pick<TenantContext, 'tenant' | 'viewer'>;

/** A provider in test mode takes made-up money, so only the tenant's own staff are offered it, after the real ways. */
export function listOfferedPaymentApps({ tenant, viewer }: Asking): PaymentApp[] {
  const isStaff = viewer !== null && hasAdminAccess(viewer.permissions, tenant.id);
  const apps = activePaymentApps(tenant.settings);
  const tests = apps.filter(({ id }) => isOnlineProvider(id) && modeOf(applicationOf(tenant.settings, id)) === 'test');
  const real = apps.filter((app) => !tests.includes(app));
  if (!isStaff || tests.length === 0) return real;
  return [...(real.length > 0 ? real : [ON_SITE]), ...tests.map((app) => ({ ...app, isTest: true }))];
}

/** The booking's own provider, or another if that one is not on offer to the payer. */
export function findChannel(
  payer: Asking,
  { paymentProvider }: { paymentProvider: PaymentProvider | null },
): Channel | undefined {
  const offered = listOfferedPaymentApps(payer).flatMap(({ id }) =>
    isOnlineProvider(id) ? { provider: id, mode: modeOf(applicationOf(payer.tenant.settings, id)) } : [],
  );
  return offered.find(({ provider }) => provider === paymentProvider) ?? offered[0];
}

/** Left out, it is the first on offer. Where the tenant offers none, the booking is paid on site. */
export function choosePaymentProvider(context: Asking, wanted: string | null | undefined): PaymentProvider {
  const offered = listOfferedPaymentApps(context);
  const apps = offered.length > 0 ? offered : [ON_SITE];
  const chosen = apps.find(({ id }) => id === (wanted ?? id));
  if (chosen) return chosen.id;
  throw fieldProblem(
    'paymentProvider',
    `Diese Zahlungsart wird nicht angeboten. Möglich sind: ${apps.map(({ title }) => title).join(', ')}.`,
  );
}
