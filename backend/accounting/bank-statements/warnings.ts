/** What staff are told of a file before anything of it is stored. */

import { uniq } from 'es-toolkit';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { formatCount, formatDate, formatNumber } from '#common/domain/format.ts';
import { formatIban, isIban } from '#common/domain/iban.ts';
import { formatCents, toEuros, type Cents } from '#common/domain/money.ts';
import { readTownAccount } from '../bank-accounts/mandates.ts';
import { sumCents } from '../ledger/ledger.ts';
import type { Statement, StatementFile } from './formats/statement.ts';

const MOST_WARNINGS = 20;

/** Older formats may give only the number of the account. */
const isOwnAccount = (account: string, iban: string): boolean =>
  account === iban || (/^\d{1,10}$/.test(account) && iban.endsWith(account.padStart(10, '0')));

function checkBalances({ openingCents, closingCents, movements, currency }: Statement, fileName: string): string[] {
  if (openingCents === null || closingCents === null || movements.some((one) => one.currency !== currency)) return [];
  const expected = openingCents + sumCents(movements);
  if (expected === closingCents) return [];
  const format = (cents: Cents): string =>
    currency === 'EUR' ? formatCents(cents) : `${formatNumber(toEuros(cents))} ${currency}`;
  const last = movements.at(-1);
  const where = [fileName && ` in ${fileName}`, last && ` zum ${formatDate(last.date)}`].filter(Boolean).join('');
  return [
    `Die Salden${where} gehen nicht auf: Anfangssaldo und Umsätze ergeben ${format(expected)}, der Schlusssaldo lautet ${format(closingCents)}.`,
  ];
}

export function listWarnings(tenant: TenantRecord, files: readonly StatementFile[]): string[] {
  const { iban } = readTownAccount(tenant);
  const statements = files.flatMap((file) => file.statements);
  const others = uniq(statements.map(({ account }) => account)).filter(
    (account) => iban && account && !isOwnAccount(account, iban),
  );
  const movements = statements.flatMap((statement) => statement.movements);
  const currencies = uniq([...statements, ...movements].map(({ currency }) => currency)).filter(
    (code) => code !== 'EUR',
  );
  const warnings = [
    ...others.map(
      (account) =>
        `Der Auszug gehört zu einem anderen Konto: ${isIban(account) ? formatIban(account) : account}. Ihre Rechnungen nennen ${formatIban(iban)}.`,
    ),
    ...currencies.map(
      (code) => `Der Auszug lautet auf eine andere Währung: ${code}. Nur Umsätze in Euro werden eingelesen.`,
    ),
    ...files.flatMap((file) => file.statements.flatMap((statement) => checkBalances(statement, file.name))),
  ];
  const more = warnings.length - MOST_WARNINGS;
  return more > 0
    ? [...warnings.slice(0, MOST_WARNINGS), `Dazu: ${formatCount(more, 'weiterer Hinweis', 'weitere Hinweise')}.`]
    : warnings;
}
