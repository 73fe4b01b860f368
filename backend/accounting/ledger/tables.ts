import { tenantTable, type Flag } from '#backend/platform/db/table.ts';
import type { Billing, ChargeBilling } from '#common/domain/billing.ts';
import type { ChargeKind, PaymentKind } from '#common/domain/ledger.ts';
import type { Cents } from '#common/domain/money.ts';
import type { PaymentMethod, PaymentProvider } from '#common/domain/payment-methods.ts';

export const contactColumns = ['name', 'company', 'mail', 'street', 'zipCode', 'location'] as const;

type SourceContact = Record<(typeof contactColumns)[number], string>;

/** What one customer is charged for or has paid for: a booking, a charge by hand, or an advance. It holds no amount of record. */
export interface SourceRow extends SourceContact {
  pk: number;
  tenantId: string;
  customerPk: number;
  /** A booking's number, or a random key. A booking that has passed on has a source with each of its customers. */
  sourceKey: string;
  /** `former` is a booking that has passed on or was deleted. */
  kind: 'booking' | 'former' | 'charge' | 'advance';
  /** Without one its contact columns are empty, and its documents go to the customer's record. */
  hasOwnContact: Flag;
  /** The ledger never reads the booking. It only hands this key to the mails that it queues. */
  bookingPk: number | null;
  /** Sources with the same key are billed and shown together, as the dates of a series are. */
  groupKey: string | null;
  timeUsed: number;
  /** `guest` has not proved their address, and so draws on nothing of the customer's. A clerk has confirmed a `proved` one. */
  trust: 'guest' | 'vouched' | 'proved';
  /** Its own choice; null follows the customer. */
  billing: Billing | null;
  paymentProvider: PaymentProvider | null;
  /** What a request will cost once it is released. Up to that sum, money is held for it and is no credit. */
  expectedCents: Cents;
  /** Copies: its open charges, its money that settles no charge, and its money that settles deposits. */
  openCents: Cents;
  creditCents: Cents;
  depositCents: Cents;
  /** Copy: the open item in which its credit shows. */
  itemKey: string | null;
}

/** Where income is booked. */
export interface Accounts {
  budgetAccount: string;
  costCentre: string;
  taxRate: number;
}

/** What a charge says. None of it ever changes. */
export interface ChargeLine extends Accounts {
  kind: ChargeKind;
  /** Names the part of its source that it is for, such as an offer. Null for a charge that staff added. */
  lineKey: string | null;
  text: string;
  timeBegin: number | null;
  timeEnd: number | null;
  /** How many pieces, and for how many hours or days each. */
  amount: number;
  quantity: number;
  unit: 'piece' | 'hour' | 'day';
  /** How the rates of a fee schedule come to its amount, in words. */
  calculation?: string | null;
  grossCents: Cents;
}

export interface ChargeRow extends ChargeLine {
  pk: number;
  tenantId: string;
  customerPk: number;
  sourcePk: number;
  timePosted: number;
  /** Set on a reversal, whose amount is the negative of that charge's. */
  reversesPk: number | null;
  billing: ChargeBilling;
  /** The invoice that its own document corrects or replaces. */
  correctsPk: number | null;
  /** The invoice that it is a dunning fee for. It stands on no document, and shares that invoice's open item. */
  dunnedPk: number | null;
  /** Copies: the invoice or Stornorechnung that it stands on; it is no reversal and has none; what is not settled of it. */
  documentPk: number | null;
  isStanding: Flag;
  openCents: Cents;
  /** Copy: it is new, has got its document or was written off since a batch for the treasury last looked at it. */
  awaitsHandover: Flag;
  /** Copy: its open item, while it is not settled. */
  itemKey: string | null;
}

export interface PaymentDetails {
  method: PaymentMethod;
  timePaid: number;
  /** A note, such as the number of a bank statement, the provider's name for the transaction, or a reason. */
  reference: string;
}

/** Money that came in, or with a negative amount went back; or a write-off. It is never changed, only reversed by another. */
export interface PaymentRow extends PaymentDetails {
  pk: number;
  id: string;
  tenantId: string;
  customerPk: number;
  payerName: string;
  kind: PaymentKind;
  cents: Cents;
  /** When it entered the books. Null for one that an import brought along, which is in the books of another program. */
  timeRecorded: number | null;
  recordedByPk: number | null;
  /** The provider's transaction, which so counts once. */
  outsideId: string | null;
  reversesPk: number | null;
  /** Copy: its receipt or Stornorechnung is due and not issued yet. */
  awaitsDocument: Flag;
}

/**
 * What a part of a payment is used for:
 * - `settles`: it pays the charge `chargePk`.
 * - `held`: it was paid for the source, beyond its charges.
 * - `freed`: a change has left it without a charge. `chargePk` is the one that it paid before, if any.
 * - `returned`: it has left the account through the negative payment `returnPk`.
 */
type AllocationUse = 'settles' | 'held' | 'freed' | 'returned';

/** Moves money of a positive payment to or from one use. A payment's allocations always add up to its amount. */
export interface AllocationRow extends Accounts {
  pk: number;
  tenantId: string;
  paymentPk: number;
  sourcePk: number;
  usedAs: AllocationUse;
  chargePk: number | null;
  returnPk: number | null;
  cents: Cents;
  /** The payment of whose receipt and export this is a line: `paymentPk` as it was recorded, or `returnPk`. */
  sharePk: number | null;
  /** When money moved that was on the books already. The budget export adds these moves to the receipts. */
  timeMoved: number | null;
}

export const sourcesTable = tenantTable<SourceRow>('charge_sources');
export const chargesTable = tenantTable<ChargeRow>('charges');
export const paymentsTable = tenantTable<PaymentRow>('payments');
export const allocationsTable = tenantTable<AllocationRow>('allocations');

/** One row for each customer whose account has been changed. Counting it up is the account's lock. */
export const accountLocksTable = tenantTable<{ tenantId: string; customerPk: number; lockCount: number }>(
  'account_locks',
);
