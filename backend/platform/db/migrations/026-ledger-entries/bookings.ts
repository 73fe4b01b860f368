/** Gives each booking that costs something or was paid for its source, its charges and its allocations. */

import { randomUUID } from 'node:crypto';
import { chunk, pick, sumBy } from 'es-toolkit';
import type { Knex } from 'knex';
import { readBookingsAfter, type Accounts, type Booking, type Item, type Line } from './released.ts';

type Row = Record<string, unknown> & { pk: number };
type Charge = Row & Accounts & { openCents: number; documentPk: number | null; billing: string };

const TABLES = ['payments', 'charge_sources', 'charges', 'allocations', 'reminders'] as const;
const ACCOUNTS = ['budgetAccount', 'costCentre', 'taxRate'] as const;
const CONTACT = ['name', 'company', 'mail', 'street', 'zipCode', 'location'] as const;
const NO_ACCOUNTS = { budgetAccount: '', costCentre: '', taxRate: 0 };
const HOUR_MS = 3_600_000;

/** The rows of one batch. Their keys are counted here, so that they can point to each other before they are stored. */
interface Batch {
  add<Fields extends object>(table: (typeof TABLES)[number], fields: Fields): Fields & Row;
  /** The offers' accounts, by their id. */
  offers: Map<string, Partial<Accounts>>;
  /** What the jobs of a pause have yet to issue, by booking number. */
  postponed: Map<string, { invoice?: string; receipt?: boolean; isReaddressed?: boolean; isTransferred?: boolean }>;
  chargeOfLine: [number, number][];
  paymentOfReceipt: Map<number, number>;
  awaitingReceipt: number[];
}

function addSource(batch: Batch, booking: Booking, formerCustomerPk?: number): Row {
  const isOwn = formerCustomerPk === undefined;
  return batch.add('charge_sources', {
    ...pick(booking, ['tenantId', 'trust', 'billing', 'paymentProvider']),
    ...Object.fromEntries(CONTACT.map((name) => [name, isOwn ? booking[name] : ''])),
    customerPk: formerCustomerPk ?? booking.customerPk,
    sourceKey: booking.id,
    kind: isOwn ? 'booking' : 'former',
    hasOwnContact: isOwn,
    bookingPk: booking.pk,
    groupKey: booking.recurringBookingId,
    timeUsed: booking.timeBegin ?? booking.timeCreated,
    expectedCents: isOwn && booking.state === 'requested' ? booking.priceCents : 0,
    openCents: 0,
    creditCents: 0,
    depositCents: 0,
    itemKey: null,
  });
}

/** An unpaid booking waited for a run if it was billed collectively. One that asked for an invoice and has none joins it. */
function chooseBilling({
  billing,
  customerBilling,
  recurringBookingId,
  paymentProvider,
  paidCents,
  priceCents,
}: Booking): string {
  const way = billing ?? (customerBilling === 'onRelease' && recurringBookingId ? 'collective' : customerBilling);
  const waits = way === 'collective' || (way === 'onRelease' && paymentProvider === 'invoice');
  return waits && paidCents < priceCents ? 'collective' : 'none';
}

function measureUse({ timeBegin, timeEnd }: Booking, item: Item): { quantity: number; unit: string } {
  if (
    timeBegin === null ||
    timeEnd === null ||
    item.isStock ||
    item.fixedPrice === 'true' ||
    item.priceType !== 'per-hour'
  )
    return { quantity: 1, unit: 'piece' };
  return { quantity: (timeEnd - timeBegin) / HOUR_MS, unit: 'hour' };
}

const isLineFor = (item: Item | undefined, line: Line): boolean =>
  item?.title === line.title &&
  item.grossCents === line.grossCents &&
  item.amount === line.amount &&
  item.taxRate === line.taxRate;

function addCharges(batch: Batch, booking: Booking, source: Row): Charge[] {
  const invoiced = booking.lines.filter(({ standsAs }) => standsAs === 'invoice');
  const items = booking.state === 'confirmed' && booking.priceCents > 0 ? booking.items : [];
  const wish = batch.postponed.get(booking.id);
  const isCurrent =
    invoiced.length === items.length &&
    invoiced.every((line, index) => isLineFor(items[index], line)) &&
    !wish?.isReaddressed;
  const common = {
    ...pick(booking, ['tenantId', 'customerPk', 'timeBegin', 'timeEnd']),
    sourcePk: source.pk,
    kind: 'usage',
    timePosted: booking.timeCreated,
    reversesPk: null,
    correctsPk: null,
    itemKey: null,
  };
  // Only during a pause could an invoice be outdated. Its lines are posted and reversed, so that the Stornorechnung follows.
  for (const line of isCurrent ? [] : invoiced) {
    const billed = {
      ...common,
      ...pick(line, [...ACCOUNTS, 'amount', 'grossCents', 'documentPk']),
      lineKey: '',
      text: line.title,
      quantity: 1,
      unit: 'piece',
    };
    const gone = { ...billed, billing: 'invoice', isStanding: false, openCents: 0 };
    const { pk } = batch.add('charges', gone);
    batch.add('charges', {
      ...gone,
      grossCents: -line.grossCents,
      reversesPk: pk,
      correctsPk: line.documentPk,
      documentPk: null,
    });
    batch.chargeOfLine.push([line.pk, pk]);
  }
  return items.map((item, index) => {
    const line = isCurrent ? invoiced[index] : undefined;
    const frozen =
      line ?? booking.lines.find(({ title }) => title.startsWith(item.title)) ?? batch.offers.get(item.bookableId);
    const waiting = chooseBilling(booking);
    const isDueNow =
      wish?.invoice !== undefined &&
      waiting === 'collective' &&
      booking.customerBilling === 'onRelease' &&
      !booking.recurringBookingId;
    const charge = batch.add('charges', {
      ...common,
      ...pick(item, ['amount', 'grossCents', 'taxRate']),
      ...measureUse(booking, item),
      lineKey: item.bookableId,
      text: item.title,
      budgetAccount: frozen?.budgetAccount ?? '',
      costCentre: frozen?.costCentre ?? '',
      billing: invoiced.length > 0 || isDueNow ? 'invoice' : waiting,
      correctsPk: line ? null : (invoiced[0]?.documentPk ?? null),
      documentPk: line?.documentPk ?? null,
      isStanding: true,
      openCents: item.grossCents,
    });
    if (line) batch.chargeOfLine.push([line.pk, charge.pk]);
    return charge;
  });
}

/** Money of one payment that the booking still holds. */
interface Pot {
  paymentPk: number;
  cents: number;
}

function addAllocations(batch: Batch, booking: Booking, source: Row, charges: readonly Charge[]): void {
  const { tenantId } = booking;
  const receipted = booking.lines.find(({ standsAs }) => standsAs === 'receipt');
  const accounts = pick(receipted ?? charges[0] ?? NO_ACCOUNTS, ACCOUNTS);
  const allocate = (paymentPk: number, { pk }: Row, cents: number, fields: object = {}): unknown =>
    cents !== 0 &&
    batch.add('allocations', {
      tenantId,
      paymentPk,
      sourcePk: pk,
      usedAs: 'held',
      chargePk: null,
      returnPk: null,
      ...accounts,
      cents,
      sharePk: paymentPk,
      timeMoved: null,
      ...fields,
    });
  /** Records that `cents` of a payment came for a source, and left it again. */
  function passThrough(paymentPk: number, through: Row, cents: number, returnPk: number): void {
    allocate(paymentPk, through, cents);
    allocate(paymentPk, through, -cents, { sharePk: null });
    allocate(paymentPk, through, cents, { usedAs: 'returned', returnPk, sharePk: returnPk });
  }
  const pots: Pot[] = [];
  function takeBack(cents: number, returnPk: number): void {
    let rest = cents;
    for (const pot of pots.toReversed()) {
      const share = Math.min(rest, pot.cents);
      passThrough(pot.paymentPk, source, share, returnPk);
      [pot.cents, rest] = [pot.cents - share, rest - share];
    }
  }

  for (const share of booking.shares) {
    let { paymentPk } = share;
    // The booking has passed on with its money, while the rest of the payment has stayed with the payer.
    if (share.customerPk !== booking.customerPk) {
      const former = addSource(batch, booking, share.customerPk);
      const addTransfer = (customerPk: number, cents: number): number =>
        batch.add('payments', {
          id: randomUUID(),
          tenantId,
          customerPk,
          kind: 'transfer',
          cents,
          method: 'OTHER',
          reference: `Buchung ${booking.id}`,
          ...pick(share, ['timePaid', 'timeRecorded']),
        }).pk;
      const ofPayer = addTransfer(share.customerPk, -share.cents);
      if (share.cents > 0) passThrough(share.paymentPk, former, share.cents, ofPayer);
      else passThrough(ofPayer, former, -share.cents, share.paymentPk);
      paymentPk = addTransfer(booking.customerPk, share.cents);
    }
    if (share.cents > 0) pots.push({ paymentPk, cents: share.cents });
    else takeBack(-share.cents, paymentPk);
  }
  for (const pot of pots) {
    for (const charge of charges) {
      const cents = Math.min(pot.cents, charge.openCents);
      allocate(pot.paymentPk, source, cents, { usedAs: 'settles', chargePk: charge.pk, ...pick(charge, ACCOUNTS) });
      [pot.cents, charge.openCents] = [pot.cents - cents, charge.openCents - cents];
    }
    allocate(pot.paymentPk, source, pot.cents);
  }
  source.creditCents = sumBy(pots, ({ cents }) => cents);
}

/** A receipt was issued for the last payment that had come in by then. */
function linkReceipts(batch: Batch, { id, lines, shares }: Booking): void {
  const incoming = shares.filter(({ cents }) => cents > 0);
  for (const { documentPk, timeIssued } of lines.filter(({ standsAs }) => standsAs === 'receipt')) {
    const share = incoming.findLast(({ timeRecorded }) => (timeRecorded ?? 0) <= timeIssued);
    if (share) batch.paymentOfReceipt.set(documentPk, share.paymentPk);
  }
  if (!batch.postponed.get(id)?.receipt) return;
  const lastIssued = Math.max(0, ...lines.map(({ timeIssued }) => timeIssued));
  batch.awaitingReceipt.push(
    ...incoming.filter(({ timeRecorded }) => (timeRecorded ?? 0) > lastIssued).map(({ paymentPk }) => paymentPk),
  );
}

function convertBooking(batch: Batch, booking: Booking): void {
  const isOwed = booking.state === 'confirmed' && booking.priceCents > 0;
  if (!isOwed && booking.shares.length + booking.lines.length === 0) return;
  const source = addSource(batch, booking);
  const charges = addCharges(batch, booking, source);
  addAllocations(batch, booking, source, charges);
  linkReceipts(batch, booking);
  for (const { timeSent } of booking.reminders)
    batch.add('reminders', { tenantId: booking.tenantId, sourcePk: source.pk, timeSent });

  const groupKey = booking.recurringBookingId ?? booking.id;
  for (const charge of charges.filter(({ openCents }) => openCents > 0))
    charge.itemKey = charge.documentPk ? `I${charge.documentPk}` : (charge.billing === 'none' ? 'D' : 'U') + groupKey;
  source.openCents = sumBy(charges, ({ openCents }) => openCents);
  if (Number(source.creditCents) > Number(source.expectedCents)) source.itemKey = `C${groupKey}`;
}

/** Gives many rows their own value of one column. */
async function setColumn(
  session: Knex,
  table: string,
  column: string,
  pairs: readonly [number, number][],
): Promise<void> {
  for (const some of chunk(pairs, 500)) {
    const value = session.raw(`CASE pk ${some.map(() => 'WHEN ? THEN ?').join(' ')} END`, some.flat());
    await session(table)
      .whereIn(
        'pk',
        some.map(([pk]) => pk),
      )
      .update({ [column]: value });
  }
}

/** Knex takes longer to build an insert of many rows than the database takes to run it. */
async function insertRows(session: Knex, table: string, rows: readonly Row[]): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  for (const some of chunk(rows, 2000))
    await session.raw('INSERT INTO ?? (??) VALUES ?', [
      table,
      columns,
      some.map((row) => columns.map((name) => row[name])),
    ] as Knex.RawBinding[]);
}

const findHighest = async (session: Knex, table: string, column = 'pk'): Promise<number> =>
  ((await session(table).max({ highest: column }).first()) as { highest: number | null }).highest ?? 0;

export async function convertBookings(session: Knex): Promise<void> {
  const offers = await session<{ id: string; settings: string }>('bookables').select('id', 'settings');
  const jobs = (await session('outbox')
    .where('kind', 'documents')
    .whereNot('state', 'done')
    .pluck('payload')) as string[];
  const known = {
    offers: new Map(
      offers.map(({ id, settings }) => [id, pick(JSON.parse(settings) as Accounts, ['budgetAccount', 'costCentre'])]),
    ),
    postponed: new Map(jobs.flatMap((payload) => Object.entries(JSON.parse(payload) as Record<string, object>))),
  };
  const lastPks = new Map<string, number>();
  for (const table of TABLES) lastPks.set(table, await findHighest(session, table));

  for (let lastPk = await findHighest(session, 'charge_sources', 'bookingPk'); ;) {
    const bookings = await readBookingsAfter(session, lastPk);
    if (bookings.length === 0) return;
    const rows = new Map<string, Row[]>(TABLES.map((table) => [table, []]));
    const add: Batch['add'] = (table, fields) => {
      const row = { ...fields, pk: (lastPks.get(table) ?? 0) + 1 };
      lastPks.set(table, row.pk);
      rows.get(table)?.push(row);
      return row;
    };
    const batch: Batch = { ...known, add, chargeOfLine: [], paymentOfReceipt: new Map(), awaitingReceipt: [] };
    for (const booking of bookings) convertBooking(batch, booking);

    await session.raw('BEGIN');
    for (const [table, ofTable] of rows) await insertRows(session, table, ofTable);
    await setColumn(session, 'document_lines', 'chargePk', batch.chargeOfLine);
    await setColumn(session, 'documents', 'paymentPk', [...batch.paymentOfReceipt]);
    await session('payments').whereIn('pk', batch.awaitingReceipt).update({ awaitsDocument: true });
    await session.raw('COMMIT');
    lastPk = bookings.at(-1)?.pk ?? lastPk;
  }
}
