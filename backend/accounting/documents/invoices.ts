/** The invoices and Stornorechnungen that a ledger's charges call for. */

import { group as groupBy } from 'd3-array';
import { partition, pick, sumBy, uniq } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import { defined } from '#common/defined.ts';
import type { Cents } from '#common/domain/money.ts';
import { listSettling } from '../ledger/charging.ts';
import { isRelief, Ledger, sumCents, type Source } from '../ledger/ledger.ts';
import { earliestFirst, listSpareCredit, type Claim } from '../ledger/settling.ts';
import type { Issuable } from './issue.ts';
import { goesToCustomer, grossOf, type Draft, type Letter, type Line } from './letter.ts';
import { buildChargeLine, withTaxes, type UntaxedLine } from './lines.ts';
import {
  addressCollectiveInvoice,
  addressDocument,
  identifyRecipient,
  lacksAddress,
  withMailOfToday,
} from './recipients.ts';

/** The letters of issued documents, by their key. */
export type Letters = ReadonlyMap<number, Letter>;

export const referTo = (letter: Letter): Draft['refersTo'] => pick(letter, ['kind', 'number', 'timeIssued']);

const listSourcesOfClaims = (claims: readonly Claim[]): Source[] => uniq(claims.map(({ source }) => source));

const sumCredit = (sources: readonly Source[]): Cents => sumCents(sources.flatMap(listSpareCredit));

const buildLines = (claims: readonly Claim[]): UntaxedLine[] =>
  claims.map(({ source, charge }) => ({ ...buildChargeLine(source, charge), chargePk: charge.pk }));

/** The charges that are to be on a document at once and are on none yet, the earliest first and a deposit last. */
export const listUndocumented = (ledger: Ledger): Claim[] =>
  earliestFirst(ledger.sources).flatMap((source) =>
    source.charges
      .filter((charge) => charge.billing === 'invoice' && charge.documentPk === null)
      .filter((charge) => charge.isStanding || charge.reversesPk !== null)
      .toSorted((a, b) => Number(a.kind === 'deposit') - Number(b.kind === 'deposit'))
      .map((charge) => ({ source, charge })),
  );

/** The claims have one recipient; see `identifyRecipient`. */
export function draftInvoice({ customers }: Ledger, claims: readonly Claim[], isCollective: boolean): Issuable {
  const sources = listSourcesOfClaims(claims);
  const first = defined(sources[0]);
  const settling = claims.flatMap(({ source, charge }) => listSettling(source, charge));
  const draft: Draft = {
    kind: 'invoice',
    isCollective,
    isPaidOnSite: claims.every(({ source, charge }) => source.paymentProvider === 'onSite' && charge.lineKey !== null),
    ...(isCollective ? addressCollectiveInvoice(customers, sources) : addressDocument(customers, first)),
    lines: withTaxes(buildLines(claims)),
    paidCents: sumCents(settling),
    forgivenCents: sumCents(settling.filter(({ payment }) => isRelief(payment))),
    creditCents: sumCredit(sources),
    ...(claims.every(({ charge }) => charge.kind !== 'cancellation' && charge.kind !== 'dunning') && {
      timeOfUse: earliestFirst(sources)[0]?.timeUsed,
    }),
  };
  return { book: 'invoice', draft: isCollective ? draft : withMailOfToday(customers, first, draft) };
}

/** A corrected invoice gives no new time to pay, unless it asks for more. */
function draftReplacement(ledger: Ledger, claims: readonly Claim[], replacedPk: number, replaced: Letter): Issuable {
  const { draft } = draftInvoice(ledger, claims, replaced.isCollective ?? false);
  const cancelled = listSourcesOfClaims(claims).flatMap(({ charges }) =>
    charges.filter(({ documentPk, isStanding }) => documentPk === replacedPk && !isStanding),
  );
  const asksNoMore = grossOf(draft.lines) <= sumBy(cancelled, ({ grossCents }) => grossCents);
  const keptDueDate = (asksNoMore && replaced.dueDate) || undefined;
  // Under the same Kassenzeichen the treasury sets the correction and what was paid off against the new claim.
  const isSameDebtor = draft.recipient.customerId === replaced.recipient.customerId;
  const cashReference = isSameDebtor ? replaced.cashReference : undefined;
  return { book: 'invoice', draft: { ...draft, refersTo: referTo(replaced), keptDueDate, cashReference } };
}

/** It goes to the recipient of the invoice. If it cancels all of that, it also takes back the very same tax. */
function draftCancellation(
  { customers }: Ledger,
  reversals: readonly Claim[],
  invoice: Letter,
  creditCents: Cents,
): Issuable {
  const sources = listSourcesOfClaims(reversals);
  const zeroRates = new Map(invoice.lines.map(({ chargePk, zeroRate }) => [chargePk, zeroRate]));
  const lines = withTaxes(buildLines(reversals)).map((line, index) => ({
    ...line,
    zeroRate: zeroRates.get(reversals[index]?.charge.reversesPk ?? 0),
  }));
  const pairsUp = (line: Line, index: number): boolean =>
    line.grossCents + defined(lines[index]).grossCents === 0 && line.taxRate === lines[index]?.taxRate;
  const isWhole = invoice.lines.length === lines.length && invoice.lines.every(pairsUp);
  const draft: Draft = {
    kind: 'cancellation',
    ...pick(invoice, ['recipient', 'isCollective', 'cashReference']),
    isToCustomer: goesToCustomer(invoice),
    lines: isWhole
      ? lines.map((line, index) => ({ ...line, taxCents: 0 - defined(invoice.lines[index]).taxCents }))
      : lines,
    creditCents,
    refersTo: referTo(invoice),
  };
  const first = defined(sources[0]);
  const recipient = { ...draft.recipient, customerId: customerIdOf(first.customerPk) };
  return { book: 'invoice', draft: withMailOfToday(customers, first, { ...draft, recipient }) };
}

/** What was billed together is billed together again. An invoice that lacks its postal address is left out. */
export function draftInvoicesAndCancellations(ledger: Ledger, claims: readonly Claim[], letters: Letters): Issuable[] {
  const [reversals, charges] = partition(claims, ({ charge }) => charge.reversesPk !== null);
  // A credit is named once: by the new invoice if one follows, else by the first Stornorechnung.
  const named = new Set(listSourcesOfClaims(charges));
  const cancellations = [...groupBy(reversals, ({ charge }) => defined(charge.correctsPk))].map(([pk, ofInvoice]) => {
    const unnamed = listSourcesOfClaims(ofInvoice).filter((source) => !named.has(source));
    for (const source of unnamed) named.add(source);
    return draftCancellation(ledger, ofInvoice, defined(letters.get(pk)), sumCredit(unnamed));
  });
  const groups = groupBy(charges, ({ source, charge }) =>
    charge.correctsPk === null ? source : `${charge.correctsPk} ${identifyRecipient(ledger.customers, source)}`,
  );
  const invoices = [...groups.values()].map((group) => {
    const { correctsPk } = defined(group[0]).charge;
    return correctsPk === null
      ? draftInvoice(ledger, group, false)
      : draftReplacement(ledger, group, correctsPk, defined(letters.get(correctsPk)));
  });
  return [...cancellations, ...invoices.filter(({ draft }) => !lacksAddress(draft))];
}
