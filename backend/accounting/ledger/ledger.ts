/** The part of the ledger that one transaction works on, held in memory. Rows that are not saved yet have a `pk` below 0. */

import { randomUUID } from 'node:crypto';
import { pick, sumBy } from 'es-toolkit';
import type { CustomerRow } from '#backend/people/customers/tables.ts';
import { defined } from '#common/defined.ts';
import { reliefKinds } from '#common/domain/ledger.ts';
import type { Cents } from '#common/domain/money.ts';
import type { Accounts, AllocationRow, ChargeLine, ChargeRow, PaymentRow, SourceRow } from './tables.ts';

export interface Source extends SourceRow {
  charges: ChargeRow[];
  funds: Fund[];
  /** What a request will be charged, where its booking is in hand. Money that is held for it takes these accounts. */
  expectedLines: readonly ChargeLine[];
}

export type Use = Pick<AllocationRow, 'usedAs' | 'chargePk' | 'returnPk'> & Accounts;

/** The money of one payment that has one use now: the sum of those allocations. */
export interface Fund extends Use {
  payment: PaymentRow;
  source: Source;
  cents: Cents;
}

/** An allocation that has yet to be saved. */
export interface Move extends Fund {
  share: PaymentRow | null;
}

export const accountColumns = ['budgetAccount', 'costCentre', 'taxRate'] as const;

export const useColumns = ['usedAs', 'chargePk', 'returnPk', ...accountColumns] as const;

export const NO_ACCOUNTS: Accounts = { budgetAccount: '', costCentre: '', taxRate: 0 };

export const NO_CONTACT = {
  hasOwnContact: 0,
  name: '',
  company: '',
  mail: '',
  street: '',
  zipCode: '',
  location: '',
} as const;

export const isRelief = ({ kind }: Pick<PaymentRow, 'kind'>): boolean => reliefKinds.includes(kind);

export const isCredit = ({ usedAs, cents }: Fund): boolean => cents > 0 && (usedAs === 'held' || usedAs === 'freed');

export const sumCents = (parts: readonly { cents: Cents }[]): Cents => sumBy(parts, ({ cents }) => cents);

/** The sources whose key is a booking's number. */
export const BOOKING_KINDS: readonly SourceRow['kind'][] = ['booking', 'former'];

/** The number that documents and lists show for a source, if it stands for a booking. */
export const findBookingId = ({ kind, sourceKey }: Pick<SourceRow, 'kind' | 'sourceKey'>): string =>
  BOOKING_KINDS.includes(kind) ? sourceKey : '';

export class Ledger {
  readonly time = Date.now();
  readonly customers = new Map<number, CustomerRow>();
  readonly sources: Source[] = [];
  readonly payments = new Map<number, PaymentRow>();
  moves: Move[] = [];
  /** Each stored source and charge as the database has it, so that only what differs is written. */
  readonly stored = new Map<Source | ChargeRow, Record<string, unknown>>();
  /** The open items that it has touched, as `customerPk:itemKey`. */
  readonly itemIds = new Set<string>();
  private readonly sourcesByKey = new Map<string, Source[]>();
  private lastNewPk = 0;

  takeNewPk(): number {
    return --this.lastNewPk;
  }

  getCustomer(pk: number): CustomerRow {
    return defined(this.customers.get(pk));
  }

  include(row: SourceRow): Source {
    const source = { charges: [], funds: [], expectedLines: [], ...row };
    this.sources.push(source);
    this.sourcesByKey.set(row.sourceKey, [...(this.sourcesByKey.get(row.sourceKey) ?? []), source]);
    return source;
  }

  /** A customer has several for one key after a booking has passed on and come back, or after a merge. */
  listSources(sourceKey: string, customerPk: number): Source[] {
    return (this.sourcesByKey.get(sourceKey) ?? []).filter((source) => source.customerPk === customerPk);
  }

  findBookingSource(sourceKey: string): Source | undefined {
    return this.sourcesByKey.get(sourceKey)?.find(({ kind }) => kind === 'booking');
  }

  addSource(customerPk: number, kind: SourceRow['kind'], sourceKey: string = randomUUID()): Source {
    return this.include({
      pk: this.takeNewPk(),
      tenantId: this.getCustomer(customerPk).tenantId,
      customerPk,
      sourceKey,
      kind,
      ...NO_CONTACT,
      bookingPk: null,
      groupKey: null,
      timeUsed: this.time,
      trust: 'vouched',
      billing: null,
      paymentProvider: null,
      expectedCents: 0,
      openCents: 0,
      creditCents: 0,
      depositCents: 0,
      itemKey: null,
    });
  }

  /** Adds to what a payment has in one use, without a record. Answers that fund. */
  addToFund(payment: PaymentRow, source: Source, use: Use, cents: Cents): Fund {
    let fund = source.funds.find(
      (one) => one.payment === payment && useColumns.every((name) => one[name] === use[name]),
    );
    if (!fund) source.funds.push((fund = { ...pick(use, useColumns), payment, source, cents: 0 }));
    fund.cents += cents;
    return fund;
  }

  /** `share` is the payment of whose receipt this is a line. */
  allocate(payment: PaymentRow, source: Source, use: Use, cents: Cents, share: PaymentRow | null = null): void {
    if (cents === 0) return;
    this.moves.push({ ...this.addToFund(payment, source, use, cents), cents, share });
    if (use.usedAs !== 'settles') return;
    const charge = defined(source.charges.find(({ pk }) => pk === use.chargePk));
    charge.openCents -= cents;
    if (isRelief(payment)) charge.awaitsHandover = 1;
  }

  /** Gives a part of a fund another use. What `use` leaves out stays as it is. */
  move(fund: Fund, cents: Cents, use: Partial<Use>, source = fund.source, share: PaymentRow | null = null): void {
    this.allocate(fund.payment, fund.source, fund, -cents);
    this.allocate(fund.payment, source, { ...fund, ...use }, cents, share);
  }
}

/** The funds that settle a booking's price or wait as its credit. Deposits, fees and what staff have added are not in its price. */
export const listPaying = (ledger: Ledger, sourceKey: string, customerPk: number): Fund[] =>
  ledger
    .listSources(sourceKey, customerPk)
    .flatMap(({ funds, charges }) =>
      funds.filter((fund) =>
        fund.usedAs === 'settles'
          ? fund.cents > 0 &&
            charges.some(({ pk, lineKey, kind }) => pk === fund.chargePk && lineKey !== null && kind === 'usage')
          : isCredit(fund) && !isRelief(fund.payment),
      ),
    );

export function countPaid(
  ledger: Ledger,
  sourceKey: string,
  customerPk: number,
): { paidCents: Cents; forgivenCents: Cents } {
  const funds = listPaying(ledger, sourceKey, customerPk);
  return { paidCents: sumCents(funds), forgivenCents: sumCents(funds.filter(({ payment }) => isRelief(payment))) };
}
