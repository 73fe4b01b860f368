/** Which ways to pay a tenant offers to whom. */

import type { TenantContext } from '#backend/context.ts';
import type { PaymentApp } from '#common/api/tenants.ts';
import { isOnlineProvider, paymentProviderLabels, type PaymentProvider } from '#common/domain/payment-methods.ts';
import { hasAdminAccess } from '#common/domain/permissions.ts';
import { fieldProblem } from '#common/errors.ts';
import { activePaymentApps, applicationOf } from '../tenants/settings.ts';
import { modeOf } from './gateways.ts';

type Asking = Pick<TenantContext, 'tenant' | 'viewer'>;

const ON_SITE: PaymentApp = { id: 'onSite', title: paymentProviderLabels.onSite };

/** A provider in test mode takes made-up money, so only the tenant's own staff are offered it. */
export function listOfferedPaymentApps({ tenant, viewer }: Asking): PaymentApp[] {
  const isStaff = viewer !== null && hasAdminAccess(viewer.permissions, tenant.id);
  return activePaymentApps(tenant.settings).flatMap((app) => {
    const isTest = isOnlineProvider(app.id) && modeOf(applicationOf(tenant.settings, app.id)) === 'test';
    if (!isTest) return app;
    return isStaff ? { ...app, isTest } : [];
  });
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
