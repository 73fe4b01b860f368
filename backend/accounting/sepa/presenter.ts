import { pick } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { Secrets } from '#backend/platform/secrets.ts';
import type { SepaOrder, SepaRun } from '#common/api/accounting/sepa.ts';
import { toEuros } from '#common/domain/money.ts';
import { openAccount } from '../bank-accounts/sealing.ts';
import type { OrderRow, RunRow } from './tables.ts';

export const presentRun = (run: RunRow): SepaRun => ({
  ...pick(run, ['id', 'kind', 'state', 'date', 'timeCreated', 'orderCount']),
  totalEur: toEuros(run.cents),
});

export function presentOrder(secrets: Secrets, order: OrderRow): SepaOrder {
  const { holder, iban } = openAccount(secrets, order.sealedAccount);
  return {
    ...pick(order, ['id', 'state', 'purpose']),
    customerId: customerIdOf(order.customerPk),
    name: holder,
    iban,
    amountEur: toEuros(Math.abs(order.cents)),
  };
}
