import { applicationOf } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/people/tenants/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { ServiceFailure } from '#backend/platform/network/service-call.ts';
import type { Application } from '#common/api/people/tenants.ts';
import type { OnlineProvider } from '#common/domain/payment-methods.ts';
import type { Gateway } from './providers/gateway.ts';
import { giroCockpit } from './providers/giro-cockpit.ts';
import { pmPayment } from './providers/pm-payment.ts';
import type { OnlinePaymentRow } from './tables.ts';

/** A payment keeps the one it began with, whatever becomes of the settings. */
export type Channel = Pick<OnlinePaymentRow, 'provider' | 'mode'>;

export const modeOf = ({ isDemo, paymentMode }: Application): Channel['mode'] =>
  isDemo ? 'demo' : (paymentMode ?? 'test');

/** The demo town's provider is a page of the portal, which reports by a route of its own. */
const testPage = ({ services, tenant }: TenantContext): Gateway => ({
  start: async ({ id }) => ({ url: `${services.publicUrl}/payment/test?tenant=${tenant.id}&id=${id}`, reference: id }),
  status: async () => ({ result: 'open' }),
  verify: async () => null,
  refund: async ({ id }) => id,
});

const GATEWAYS = { giroCockpit, pmPayment } satisfies Record<OnlineProvider, unknown>;

export const offersRefunds = ({ provider }: Channel): boolean => provider === 'giroCockpit';

/** Throws a `ServiceFailure` while the tenant's settings are incomplete: an empty key would sign for anyone. */
export function gatewayOf(context: TenantContext, { provider, mode }: Channel): Gateway {
  if (mode === 'demo') return testPage(context);
  const { services, tenant } = context;
  const { paymentMerchantId, paymentProjectId, paymentSecret } = applicationOf(tenant.settings, provider);
  if (!paymentMerchantId || !paymentProjectId || !paymentSecret) {
    throw new ServiceFailure('refused', 'Die Zugangsdaten des Zahlungsanbieters sind unvollständig.');
  }
  return GATEWAYS[provider](services.settings, {
    merchantId: paymentMerchantId,
    projectId: paymentProjectId,
    secret: services.secrets.open(paymentSecret),
    isTest: mode === 'test',
  });
}

export function purposeOf({ settings }: TenantRecord, { provider }: Channel, number: string): string {
  return `${number} ${applicationOf(settings, provider).paymentPurposeSuffix || settings.paymentPurposeSuffix}`;
}
