/** Posts and reverses charges. */

import { pick } from 'es-toolkit';
import { offersInvoices } from '#backend/people/tenants/settings.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import { willBeInvoiced, type ChargeBilling } from '#common/domain/billing.ts';
import { DEPOSIT_ACCOUNT } from '#common/domain/ledger.ts';
import type { Cents } from '#common/domain/money.ts';
import { isRelief, Ledger, sumCents, type Fund, type Source } from './ledger.ts';
import type { ChargeLine, ChargeRow } from './tables.ts';

/** What the recipient of an invoice reads. Accounts are left out: they stay as they were frozen. */
const WORDING = ['kind', 'lineKey', 'text', 'timeBegin', 'timeEnd', 'amount', 'taxRate', 'grossCents'] as const;

export const listStanding = ({ charges }: Source): ChargeRow[] => charges.filter(({ isStanding }) => isStanding);

/** Those that follow the booking, without what staff have added. */
export const listOwnCharges = (source: Source): ChargeRow[] =>
  listStanding(source).filter(({ lineKey }) => lineKey !== null);

export const listSettling = ({ funds }: Source, { pk }: ChargeRow): Fund[] =>
  funds.filter(({ usedAs, chargePk, cents }) => usedAs === 'settles' && chargePk === pk && cents > 0);

/** The money that a deposit holds. */
export const countHeldDeposit = (source: Source, charge: ChargeRow): Cents =>
  charge.kind === 'deposit' ? sumCents(listSettling(source, charge).filter(({ payment }) => !isRelief(payment))) : 0;

export function addCharge(
  ledger: Ledger,
  source: Source,
  line: ChargeLine,
  billing: ChargeBilling,
  correctsPk: number | null = null,
): ChargeRow {
  const charge: ChargeRow = {
    tenantId: source.tenantId,
    ...line,
    ...(line.kind === 'deposit' ? { budgetAccount: DEPOSIT_ACCOUNT, costCentre: '', taxRate: 0 } : {}),
    pk: ledger.takeNewPk(),
    customerPk: source.customerPk,
    sourcePk: source.pk,
    timePosted: ledger.time,
    reversesPk: null,
    billing,
    correctsPk,
    dunnedPk: null,
    documentPk: null,
    isStanding: 1,
    awaitsHandover: 1,
    openCents: line.grossCents,
    itemKey: null,
  };
  source.charges.push(charge);
  return charge;
}

/** Frees what had paid it. The reversal of a billed charge waits for its Stornorechnung. */
export function reverseCharge(ledger: Ledger, source: Source, charge: ChargeRow): void {
  for (const fund of listSettling(source, charge)) ledger.move(fund, fund.cents, { usedAs: 'freed' });
  Object.assign(charge, { isStanding: 0, openCents: 0, awaitsHandover: 1 });
  if (charge.pk < 0) return void source.charges.splice(source.charges.indexOf(charge), 1);
  source.charges.push({
    ...charge,
    pk: ledger.takeNewPk(),
    grossCents: 0 - charge.grossCents,
    timePosted: ledger.time,
    reversesPk: charge.pk,
    billing: charge.documentPk === null ? 'none' : 'invoice',
    correctsPk: charge.documentPk,
    documentPk: null,
  });
}

export interface ChargePosting {
  /** How the charges are billed that have no invoice yet. */
  billing: ChargeBilling;
  /** The invoice that they replace, which is then issued at once. */
  correctsPk: number | null;
  /** The invoice is outdated though the charges are not, as after a new address. */
  isReissued: boolean;
}

/**
 * Makes the source's own charges equal `wanted`: reverses what differs and posts what is missing. A booking stays on one
 * invoice, so once it is billed its charges are replaced together.
 */
export function postCharges(
  ledger: Ledger,
  source: Source,
  wanted: readonly ChargeLine[],
  posting: ChargePosting,
): void {
  const standing = listOwnCharges(source);
  const missing = [...wanted];
  const outdated = standing.filter((charge) => {
    const index = missing.findIndex((line) => WORDING.every((name) => line[name] === charge[name]));
    return index === -1 || !missing.splice(index, 1);
  });
  const isBilled = standing.some(({ documentPk }) => documentPk !== null);
  const replacesAll = isBilled && (posting.isReissued || outdated.length + missing.length > 0);
  const billing = posting.correctsPk === null ? posting.billing : 'invoice';

  for (const charge of replacesAll ? standing : outdated) reverseCharge(ledger, source, charge);
  for (const charge of listOwnCharges(source)) if (charge.documentPk === null) charge.billing = billing;
  for (const line of replacesAll ? wanted : missing) {
    const frozen = standing.find((old) => old.lineKey === line.lineKey && (old.budgetAccount || old.costCentre));
    addCharge(
      ledger,
      source,
      { ...line, ...pick(frozen ?? line, ['budgetAccount', 'costCentre']) },
      billing,
      posting.correctsPk,
    );
  }
}

/** Has a source's unbilled charges wait for the next run, if one is open and the source is to be invoiced by today's terms. */
export function awaitInvoice(tenant: TenantRecord, ledger: Ledger, source: Source): void {
  const unbilled = listStanding(source).filter(
    ({ billing, documentPk, dunnedPk }) => billing === 'none' && documentPk === null && dunnedPk === null,
  );
  const terms = {
    ...pick(source, ['billing', 'paymentProvider']),
    recurringBookingId: source.groupKey,
    isPayed: unbilled.every(({ openCents }) => openCents === 0),
    offersInvoices: offersInvoices(tenant.settings),
  };
  if (terms.isPayed || !willBeInvoiced(terms, ledger.getCustomer(source.customerPk).billing)) return;
  for (const charge of unbilled) charge.billing = 'collective';
}
