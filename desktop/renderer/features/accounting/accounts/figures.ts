import type { CustomerAccount } from '#common/api/accounting/ledger.ts';
import { formatEuros } from '#common/domain/format.ts';

/** A bare sign would leave open who owes whom. */
export function describeBalance(balanceEur: number): string {
  if (balanceEur === 0) return 'ausgeglichen';
  return `${formatEuros(Math.abs(balanceEur))} ${balanceEur > 0 ? 'zu zahlen' : 'Guthaben'}`;
}

/** The balance, and those of its parts that are not 0. */
export function listFigures(account: CustomerAccount): [label: string, value: string][] {
  const parts: [string, number][] = [
    ['Offene Forderungen', account.openEur],
    ['Zu erstatten', account.refundEur],
    ['Vorausgezahlt', account.advanceEur],
    ['Kaution verwahrt', account.depositEur],
  ];
  return [
    ['Saldo', describeBalance(account.balanceEur)],
    ...parts.filter(([, euros]) => euros !== 0).map(([label, euros]): [string, string] => [label, formatEuros(euros)]),
  ];
}
