import { tenantTable } from '#backend/platform/db/table.ts';
import type { Cents } from '#common/domain/money.ts';

/** A copy of what the ledger has open on an invoice, a series or a single source. `renewOpenItems` is its one writer. */
export interface OpenItemRow {
  tenantId: string;
  /** `customerPk:itemKey` */
  id: string;
  customerPk: number;
  kind: 'due' | 'unbilled' | 'refund';
  /** Of what is due: that of its invoice, or else the day of its first booking. */
  dueDate: string | null;
  number: string | null;
  name: string;
  /** The list is in this order, and then in that of `firstPk`, which no two items share. */
  timeSince: number;
  firstPk: number;
  cents: Cents;
  /** The numbers of its bookings, the earliest first and with commas between them. One with several charges stands there as often. */
  bookingIds: string;
}

/** A word by which an item is found, with copies of all that a search filters and sorts by. */
export interface ItemWordRow extends Pick<OpenItemRow, 'tenantId' | 'kind' | 'dueDate' | 'timeSince' | 'firstPk'> {
  word: string;
  itemId: string;
  /** All of the item's, each after a space. */
  words: string;
  /** How many characters of `words` come before this one. */
  place: number;
}

/** What the items of one kind and day add up to. Customers share out among slices, so that few checkouts wait for one row. */
export interface OpenSumRow extends Pick<OpenItemRow, 'tenantId' | 'kind' | 'cents'> {
  /** Empty for what is not due. */
  dueDate: string;
  slice: number;
  count: number;
}

export interface ReminderRow {
  pk: number;
  tenantId: string;
  sourcePk: number;
  timeSent: number;
}

/** Nothing that is owed on this source is reminded of or dunned. */
export interface HoldRow {
  sourcePk: number;
  tenantId: string;
  reason: string;
  lastDay: string | null;
}

export const openItemsTable = tenantTable<OpenItemRow>('open_items');
export const itemWordsTable = tenantTable<ItemWordRow>('open_item_words');
export const remindersTable = tenantTable<ReminderRow>('reminders');
export const openSumsTable = tenantTable<OpenSumRow>('open_item_sums');
export const holdsTable = tenantTable<HoldRow>('dunning_holds');
