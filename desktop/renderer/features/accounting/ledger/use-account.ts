import type { CustomerAccount } from '#common/api/accounting/ledger.ts';
import { toCents, toEuros } from '#common/domain/money.ts';
import { useApi, usePermissions, useTenantId, useToday, type Source } from '#desktop/renderer/kit.ts';

/** An account's figures without its long statement. Nothing is loaded for a user who may not read all accounts. */
export function useAccountFigures(customerId: string | null): Source<CustomerAccount> {
  return useApi(
    'GET /api/{tenantId}/customers/{id}/account',
    { params: { tenantId: useTenantId(), id: customerId ?? '' }, query: { from: useToday() } },
    { enabled: usePermissions().may('manageFinances', 'read') && customerId !== null },
  );
}

export const sumCredit = ({ refundEur, advanceEur }: CustomerAccount): number =>
  toEuros(toCents(refundEur) + toCents(advanceEur));
