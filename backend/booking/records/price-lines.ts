/** The lines of a booking's price. An item at its offer's own price and without a deposit is one line, and stores no more. */

import { pick, sumBy } from 'es-toolkit';
import type { ChargeLine } from '#backend/accounting/ledger/tables.ts';
import type { BookableSnapshot } from '#common/api/booking/bookings.ts';
import type { CancellationFee } from '#common/api/offers/fees.ts';
import { defined } from '#common/defined.ts';
import { findCancellationPercent } from '#common/domain/fee-rates.ts';
import { scale, type Cents } from '#common/domain/money.ts';
import { addUpLines, totalsOf, type PriceLine, type ReadingTerms, type Totals } from '#common/domain/pricing.ts';

export interface FeeLine extends PriceLine, Pick<ChargeLine, 'budgetAccount' | 'costCentre'> {
  /** The id of its component, a random one for a line that staff added, or empty for the item itself. */
  key: string;
  name: string;
  isDeposit: boolean;
  /** Null leaves it to the offer's own list. */
  use: Pick<ChargeLine, 'quantity' | 'unit'> | null;
  /** In words, so that they outlast their schedule. */
  rates: { description: string; quantity: string; calculation?: string; cents: Cents }[];
  /** `listed` is null for a line that staff added. */
  byHand: { listed: PriceLine | null; reason: string } | null;
}

/** What an item keeps of the fee schedule that it was made with, its deposit, and the lines that staff have changed. */
export interface ItemFees {
  scheduleId: string | null;
  feeGroup: { id: string; name: string } | null;
  lines: FeeLine[];
  readings: ReadingTerms[];
  cancellationFees: CancellationFee[];
}

/** Its amounts are the sums of its lines, without deposits. */
export interface ItemRecord extends PriceLine {
  bookableId: string;
  amount: number;
  isStock: boolean;
  snapshot: BookableSnapshot;
  fees: ItemFees | null;
  /** What it would have cost without a fee group, an exemption or a coupon. Null if it was priced before that was kept. */
  regularCents: Cents | null;
}

interface Priced {
  items: readonly ItemRecord[];
}

export const buildPlainLine = ({ taxRate, grossCents, discountCents }: PriceLine): FeeLine => ({
  key: '',
  name: '',
  taxRate,
  grossCents,
  discountCents,
  isDeposit: false,
  budgetAccount: '',
  costCentre: '',
  use: null,
  rates: [],
  byHand: null,
});

export const listLines = (item: ItemRecord): FeeLine[] => item.fees?.lines ?? [buildPlainLine(item)];

const isCharged = ({ isDeposit }: FeeLine): boolean => !isDeposit;

/** The one way to change an item's lines, so that its sums follow them. */
export function withLines(item: ItemRecord, lines: FeeLine[]): ItemRecord {
  const { fees } = item;
  const isPlain = !fees?.scheduleId && lines.every(({ byHand, isDeposit }) => !byHand && !isDeposit);
  const terms = fees ?? { scheduleId: null, feeGroup: null, readings: [], cancellationFees: [] };
  return { ...item, ...addUpLines(lines.filter(isCharged)), fees: isPlain ? null : { ...terms, lines } };
}

/** The lines that add up to the price. */
export const listChargedParts = ({ items }: Priced): PriceLine[] =>
  items.flatMap<PriceLine>((item) => item.fees?.lines.filter(isCharged) ?? item);

export const addUpBooking = (booking: Priced): Totals => totalsOf(listChargedParts(booking));

/** Gives the lines of `listChargedParts` other amounts. A line that no longer comes to what its rates say loses them. */
export function withAmounts({ items }: Priced, amounts: readonly Omit<PriceLine, 'taxRate'>[]): ItemRecord[] {
  let next = 0;
  const change = (line: FeeLine): FeeLine => {
    const { grossCents, discountCents } = defined(amounts[next++]);
    const isListed = grossCents + discountCents === line.grossCents + line.discountCents;
    return { ...line, grossCents, discountCents, rates: isListed ? line.rates : [] };
  };
  return items.map((item) =>
    withLines(
      item,
      listLines(item).map((line) => (line.isDeposit ? line : change(line))),
    ),
  );
}

export const sumDeposits = ({ items }: Priced): Cents =>
  sumBy(items, ({ fees }) => sumBy(fees?.lines ?? [], ({ isDeposit, grossCents }) => (isDeposit ? grossCents : 0)));

export const makeLineId = (position: number, key: string): string => `${position}:${key}`;

/** What is billed after the use. `priceReading` prices each once its quantity is known. */
export const listReadings = ({ items }: Priced): { id: string; item: ItemRecord; reading: ReadingTerms }[] =>
  items.flatMap(
    (item, position) =>
      item.fees?.readings.map((reading) => ({ id: makeLineId(position, reading.id), item, reading })) ?? [],
  );

export const findPricedGroup = ({ items }: Priced): ItemFees['feeGroup'] =>
  items.find(({ fees }) => fees?.scheduleId)?.fees?.feeGroup ?? null;

export const hasLinesByHand = ({ items }: Priced): boolean =>
  items.some(({ fees }) => fees?.lines.some(({ byHand }) => byHand));

/** The line at an amount that staff have set. It remembers what it would cost otherwise. */
export function setByHand(line: FeeLine, grossCents: Cents, reason: string): FeeLine {
  const listed = line.byHand ? line.byHand.listed : pick(line, ['taxRate', 'grossCents', 'discountCents']);
  return { ...line, grossCents, discountCents: 0, byHand: { listed, reason } };
}

/** Lines that staff have changed or added stay so when a booking is priced anew, also in another room. */
export function keepLinesByHand(before: Priced, repriced: readonly ItemRecord[]): ItemRecord[] {
  const items = [...repriced];
  const isNew = ({ bookableId }: ItemRecord): boolean => before.items.every((old) => old.bookableId !== bookableId);
  for (const [position, old] of before.items.entries()) {
    const own = items.findIndex(({ bookableId }) => bookableId === old.bookableId);
    const stand = items[position];
    const heir = stand && (stand.bookableId === old.bookableId || (own === -1 && isNew(stand))) ? position : own;
    for (const { byHand, ...kept } of old.fees?.lines ?? []) {
      if (!byHand) continue;
      // An added line belongs to the booking, and so outlasts its item.
      const index = byHand.listed ? heir : Math.max(0, heir);
      const item = items[index];
      if (!item) continue;
      const lines = listLines(item);
      const same = lines.find(({ key }) => key === kept.key) ?? lines.find(({ name }) => name === kept.name);
      items[index] = withLines(
        item,
        byHand.listed
          ? lines.map((line) => (line === same ? setByHand(line, kept.grossCents, byHand.reason) : line))
          : [...lines, { ...kept, byHand }],
      );
    }
  }
  return items;
}

/** A reason can name the person, so it goes when they are erased. */
export const dropReasons = ({ items }: Priced): ItemRecord[] =>
  items.map((item) =>
    withLines(
      item,
      listLines(item).map((line) => ({ ...line, byHand: line.byHand && { ...line.byHand, reason: '' } })),
    ),
  );

/** What withdrawing at `now` costs, by the scale that each item was made with. */
export const priceCancellation = ({ items, timeBegin }: Priced & { timeBegin: number | null }, now: number): Cents =>
  sumBy(items, ({ fees, grossCents }) => {
    if (!fees?.cancellationFees.length || timeBegin === null) return 0;
    return scale(
      [grossCents, Math.round(findCancellationPercent(fees.cancellationFees, timeBegin, now) * 100)],
      10_000,
    );
  });
