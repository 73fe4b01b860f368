/** A transfer, by what its text names, or else by its payer and amount. */

import { sumBy, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { sumCents } from '../ledger/ledger.ts';
import type { OpenItemRow } from '../open-items/tables.ts';
import type { Item } from './items.ts';
import { noMatch, type Match, type Matchable, type Share } from './match.ts';
import type { Reference } from './references.ts';

const MOST_LABELS = 4;

export function listLabels(references: readonly Reference[]): string {
  const labels = uniq(references.map(({ label }) => label));
  return labels.slice(0, MOST_LABELS).join(', ') + (labels.length > MOST_LABELS ? ' und weitere' : '');
}

const share = ({ id, customerPk, name, number, cents: openCents }: OpenItemRow, cents: Cents = openCents): Share => ({
  itemId: id,
  customerPk,
  cents,
  openCents,
  name,
  number,
});

const pay = (shares: Share[], isSure: boolean, reason: string): Match => ({
  action: { type: 'pay', shares: shares.filter(({ cents }) => cents !== 0) },
  isSure,
  reason,
});

/** The oldest item first, and what exceeds them all on the last. */
function shareOut(items: readonly Item[], cents: Cents): Share[] {
  let rest = cents;
  return items.map((item, index) => {
    const part = index === items.length - 1 ? rest : Math.min(rest, item.cents);
    rest -= part;
    return share(item, part);
  });
}

function matchAmount(cents: Cents, items: readonly Item[], named: string, isExact: boolean): Match {
  const open = sumCents(items);
  // Money that went out may be for anything, so a clerk confirms each refund.
  if (cents === open)
    return pay(
      shareOut(items, cents),
      isExact && cents > 0,
      `${named}: Der Betrag passt${cents < 0 ? ' zum Guthaben' : ''}.`,
    );
  if (cents === open - sumBy(items, ({ feeCents }) => feeCents)) {
    const shares = items.map((item) => share(item, item.cents - item.feeCents));
    return pay(shares, isExact, `${named}: Der Betrag passt. Die Mahngebühr bleibt offen.`);
  }
  const fitting = items.find((item) => item.cents === cents);
  if (fitting) return pay([share(fitting)], false, `${named}: Der Betrag passt zu einem von ${items.length} Posten.`);
  if (cents < 0) return noMatch(`${named}: Zu erstatten sind ${formatCents(-open)}.`);
  const rest = formatCents(Math.abs(open - cents));
  const outcome = cents < open ? `Es bleiben ${rest} offen.` : `${rest} werden zum Guthaben.`;
  return pay(shareOut(items, cents), false, `${named}: Offen sind ${formatCents(open)}. ${outcome}`);
}

/** `findItems` gives what is still open of references, with the sign of the entry. Null if they lead to nothing. */
export function matchReferences(
  { cents }: Matchable,
  references: readonly Reference[],
  findItems: (some: readonly Reference[]) => Item[],
): Match | null {
  const exact = references.filter(({ isExact }) => isExact);
  const items = findItems(exact);
  if (items.length > 0) return matchAmount(cents, items, listLabels(exact), true);

  // The number of an invoice that is not quite right and that of its booking bear each other out.
  const loose = references.filter((reference) => findItems([reference]).length > 0);
  const guessed = findItems(loose);
  const isBorneOut =
    guessed.length === 1 && loose.some(({ documentPk }) => documentPk) && loose.some(({ sourcePk }) => sourcePk);
  const namesBooking = loose.some(({ sourcePk }) => sourcePk);
  if (guessed.length === 0 || (!namesBooking && sumCents(guessed) !== cents)) return null;
  return matchAmount(cents, guessed, `${namesBooking ? '' : 'Vermutlich '}${listLabels(loose)}`, isBorneOut);
}

/** `items` have the entry's amount and a name like its payer's. */
export function matchName(references: readonly Reference[], items: readonly OpenItemRow[]): Match {
  const exact = references.filter(({ isExact }) => isExact);
  const settled = exact.length > 0 ? `${listLabels(exact)}: Dort ist nichts mehr offen.` : '';
  const [oldest] = items;
  if (!oldest) return noMatch(settled || 'Kein offener Posten passt.');
  if (items.some(({ customerPk }) => customerPk !== oldest.customerPk))
    return noMatch(`${settled} Name und Betrag passen zu mehreren Kunden.`.trim());
  const customerId = customerIdOf(oldest.customerPk);
  const target = oldest.number
    ? `zur Rechnung ${oldest.number}`
    : `${oldest.cents < 0 ? 'zum Guthaben' : 'zu einem Posten'} von ${customerId}`;
  const choice = items.length > 1 ? ` (der älteste von ${items.length} Posten)` : '';
  return pay([share(oldest)], false, `${settled} Name und Betrag passen ${target}${choice}.`.trim());
}
