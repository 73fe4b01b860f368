/** The eight rules of docs/ledger.md, and the copies that follow from the entries, held against what `readBooks` read. */

import { groupBy, indexBy, isRelief, nameAccount, sum } from './books.ts';

const ACCOUNTS = ['budgetAccount', 'costCentre', 'taxRate'];

const FROZEN = {
  charges: ['sourcePk', 'kind', 'grossCents', 'timePosted', 'reversesPk', 'timeBegin', 'timeEnd', ...ACCOUNTS],
  payments: ['kind', 'cents', 'method', 'timePaid', 'timeRecorded', 'reversesPk'],
  allocations: [
    'paymentPk',
    'sourcePk',
    'usedAs',
    'chargePk',
    'returnPk',
    'sharePk',
    'cents',
    'timeMoved',
    ...ACCOUNTS,
  ],
  documents: ['number', 'kind', 'book', 'dueDate', 'grossCents', 'taxCents'],
  lines: ['documentPk', 'grossCents', 'taxCents', ...ACCOUNTS],
};

const isOwn = ({ lineKey }) => lineKey !== null;
const isOpen = ({ open }) => open > 0;
const nameBooking = ({ customerPk, sourceKey }) => `${customerPk}:${sourceKey}`;

function* onlyAdds(books, earlier) {
  for (const [table, columns] of Object.entries(FROZEN)) {
    const find = indexBy(books[table], 'pk');
    for (const before of earlier[table]) {
      const [now] = find(before.pk);
      const changed = columns.find((column) => now?.[column] !== before[column]);
      if (changed) yield `${table} ${before.pk} ${now ? `has another ${changed}` : 'is gone'}`;
    }
  }
  for (const { pk, grossCents, reversals } of books.charges)
    if (reversals.length > 1 || reversals.some((reversal) => reversal.grossCents !== -grossCents))
      yield `charge ${pk} is not reversed once and whole`;
  const reversals = indexBy(books.payments, 'reversesPk');
  for (const { pk, cents } of books.payments) {
    const share = -sum(reversals(pk)) / cents;
    if (share < 0 || share > 1) yield `payment ${pk} of ${cents} is reversed by ${sum(reversals(pk))}`;
  }
}

function* allocatesWithinBounds({ payments, charges, funds }) {
  const [ofPayment, ofReturn] = [indexBy(funds, 'paymentPk'), indexBy(funds, 'returnPk')];
  for (const { pk, cents } of payments) {
    const allocated = sum(ofPayment(pk)) - sum(ofReturn(pk));
    if (allocated !== cents) yield `payment ${pk} of ${cents} is allocated with ${allocated}`;
  }
  for (const { pk, open, customerPk, source } of charges) {
    if (open < 0) yield `charge ${pk} is settled by ${-open} too much`;
    if (customerPk !== source.customerPk) yield `charge ${pk} has another customer than its source`;
  }
  for (const { cents, usedAs, payment, source, charge } of funds) {
    if (cents < 0) yield `payment ${payment.pk} has ${cents} as ${usedAs}`;
    if (payment.customerPk !== source.customerPk || (usedAs === 'settles' && charge.source !== source))
      yield `payment ${payment.pk} has left its customer`;
  }
}

/** An item that a schedule has priced is charged line by line. */
const listItemLines = (item) =>
  JSON.parse(item.fees)?.lines.map((line) => ({
    ...line,
    lineKey: [item.bookableId, line.key].filter(Boolean).join(':'),
  })) ?? [item];

function* chargesWhatIsBooked({ bookings, items, charges, sources }) {
  const own = charges.filter((charge) => charge.stands && isOwn(charge));
  const standing = groupBy(own, ({ source }) => source.sourceKey);
  const [itemsOfBooking, sourcesOfKey] = [indexBy(items, 'bookingPk'), indexBy(sources, 'sourceKey')];
  const describe = (lines) =>
    lines
      .map((it) =>
        [
          it.customerPk,
          it.bookableId ?? it.lineKey,
          it.grossCents,
          Number(it.taxRate),
          it.timeBegin,
          it.timeEnd,
        ].join(),
      )
      .sort()
      .join(' + ');
  for (const booking of bookings) {
    const { id, pk, state, priceCents } = booking;
    const owed = (state === 'confirmed' ? itemsOfBooking(pk) : [])
      .flatMap(listItemLines)
      .filter(({ isDeposit, grossCents }) => (isDeposit ? grossCents : priceCents) > 0)
      .map((it) => ({ ...booking, ...it }));
    const ofKind = groupBy(standing.get(id) ?? [], ({ kind }) => (kind === 'cancellation' ? 'fee' : 'price'));
    const feeCents = sum(ofKind.get('fee') ?? [], 'grossCents');
    if (feeCents !== booking.cancellationFeeCents)
      yield `${id} is charged a fee of ${feeCents}, not ${booking.cancellationFeeCents}`;
    const charged = describe(ofKind.get('price') ?? []);
    if (charged !== describe(owed)) yield `${id} is charged [${charged}], not [${describe(owed)}]`;
    standing.delete(id);
    for (const { kind, expectedCents } of sourcesOfKey(id))
      if (expectedCents !== (kind === 'booking' && state === 'requested' ? priceCents : 0))
        yield `${id} is ${state}, and holds money up to ${expectedCents}`;
  }
  for (const id of standing.keys()) yield `${id} is gone, and is still charged`;
}

function* billsOnce({ charges, documents, lines, openItems }) {
  const [linesOfCharge, document, item] = [
    indexBy(lines, 'chargePk'),
    indexBy(documents, 'pk'),
    indexBy(openItems, 'id'),
  ];
  for (const charge of charges) {
    const { pk, reversed, grossCents, billing, customerPk, itemKey } = charge;
    const billed = linesOfCharge(pk);
    const allowed = reversed ? [linesOfCharge(reversed.pk).length] : [0, 1];
    if (!allowed.includes(billed.length)) yield `charge ${pk} stands on ${billed.length} documents`;
    for (const line of billed) {
      const [{ kind, number }] = document(line.documentPk);
      if (kind !== (reversed ? 'cancellation' : 'invoice') || line.grossCents !== grossCents)
        yield `${number} does not show charge ${pk} as it is`;
    }
    const waits = isOpen(charge) && billed.length === 0 && billing !== 'none';
    if (waits && item(`${customerPk}:${itemKey}`)[0]?.kind === 'due') yield `charge ${pk} is due before it is billed`;
  }
}

function* taxesTheSum({ documents, lines }) {
  const linesOfDocument = indexBy(lines, 'documentPk');
  for (const { pk, number, grossCents, taxCents } of documents) {
    const own = linesOfDocument(pk);
    if (sum(own, 'grossCents') !== grossCents || sum(own, 'taxCents') !== taxCents)
      yield `${number} differs from its lines`;
    for (const [rate, ofRate] of groupBy(own, ({ taxRate }) => Number(taxRate))) {
      const gross = sum(ofRate, 'grossCents');
      const tax = Math.sign(gross) * Math.round((Math.abs(gross) * rate) / (100 + rate));
      if (sum(ofRate, 'taxCents') !== tax) yield `${number} has ${sum(ofRate, 'taxCents')} at ${rate} %, not ${tax}`;
    }
  }
}

function* keepsAccounts({ charges, lines }) {
  const linesOfCharge = indexBy(lines, 'chargePk');
  for (const charge of charges) {
    const account = nameAccount(charge);
    const stray = [...charge.settling, ...charge.reversals, ...linesOfCharge(charge.pk)].find(
      (row) => nameAccount(row) !== account,
    );
    if (stray) yield `charge ${charge.pk} is on ${account}, and its money, line or reversal on ${nameAccount(stray)}`;
    if ((charge.kind === 'deposit') !== (account === 'Kaution//0'))
      yield `${charge.kind} ${charge.pk} is on ${account}`;
  }
}

function* settlesByItself({ sources, charges, payments, funds }, earlier) {
  const openCharges = indexBy(charges.filter(isOpen), 'customerPk');
  for (const source of sources.filter(({ spare }) => spare > 0)) {
    const freed = source.credit.filter(({ usedAs }) => usedAs === 'freed');
    const hasFreed = sum(freed) > source.expectedCents;
    const waiting = openCharges(source.customerPk).find(
      ({ source: { trust, sourceKey, groupKey }, documentPk }) =>
        (source.kind === 'advance' && trust !== 'guest') ||
        sourceKey === source.sourceKey ||
        (hasFreed && groupKey !== null && groupKey === source.groupKey) ||
        (hasFreed && documentPk !== null && freed.some(({ charge }) => charge?.documentPk === documentPk)),
    );
    if (waiting)
      yield `${source.kind} ${source.sourceKey} has ${source.spare} to spare, and charge ${waiting.pk} is open`;
  }
  for (const { payment } of sources.flatMap(({ credit }) => credit))
    if (isRelief(payment)) yield `${payment.kind} ${payment.pk} has become a credit`;

  const [known, returned] = [indexBy(earlier.payments, 'pk'), indexBy(funds, 'returnPk')];
  for (const { pk, kind, cents, recordedByPk } of payments) {
    const hasShrunk = ['writeOff', 'waiver'].includes(kind) && cents < 0 && !recordedByPk && known(pk).length === 0;
    // It passes to the charges that replace its own, and never to another one that staff have added.
    const listHeirs = ({ source, chargePk }) =>
      source.charges.filter((charge) => charge.lineKey !== null || charge.pk === chargePk);
    const claims = hasShrunk ? returned(pk).flatMap(listHeirs) : [];
    if (claims.some((charge) => isOpen(charge) && charge.kind !== 'deposit'))
      yield `${kind} ${pk} has shrunk by more than its claim`;
  }
}

function* staysWithPayer(books, earlier) {
  const customer = indexBy(books.customers, 'pk');
  const follow = (pk) => (customer(pk)[0]?.mergedIntoPk ? follow(customer(pk)[0].mergedIntoPk) : pk);
  for (const { pk } of earlier.customers) if (customer(pk).length === 0) yield `customer ${pk} is gone`;
  for (const table of ['payments', 'charges', 'documents']) {
    const before = indexBy(earlier[table], 'pk');
    for (const row of books[table]) {
      const owner = follow((before(row.pk)[0] ?? row).customerPk);
      if (row.customerPk !== owner) yield `${table} ${row.pk} is with customer ${row.customerPk}, not ${owner}`;
    }
  }
}

function* compare(name, row, wanted) {
  for (const [column, value] of Object.entries(wanted))
    if (row[column] !== value) yield `${name} has ${column} ${row[column]}, not ${String(value)}`;
}

function* copiesEntries({ bookings, sources, charges, lines }) {
  const linesOfCharge = indexBy(lines, 'chargePk');
  for (const charge of charges) {
    const documentPk = linesOfCharge(charge.pk)[0]?.documentPk ?? null;
    yield* compare(`charge ${charge.pk}`, charge, {
      openCents: charge.open,
      isStanding: Number(charge.stands),
      documentPk,
    });
  }
  for (const source of sources) {
    const deposits = source.charges.filter(({ kind }) => kind === 'deposit').flatMap(({ settling }) => settling);
    yield* compare(`source ${source.pk}`, source, {
      openCents: sum(source.charges, 'open'),
      creditCents: sum(source.credit),
      depositCents: sum(deposits.filter(({ payment }) => !isRelief(payment))),
    });
  }
  const sourcesOfBooking = groupBy(sources, nameBooking);
  for (const booking of bookings) {
    const paying = (sourcesOfBooking.get(nameBooking({ ...booking, sourceKey: booking.id })) ?? []).flatMap(
      (source) => [
        ...source.credit,
        ...source.charges.filter((it) => isOwn(it) && it.kind === 'usage').flatMap(({ settling }) => settling),
      ],
    );
    const forgivenCents = sum(paying.filter(({ payment }) => isRelief(payment)));
    yield* compare(booking.id, booking, { paidCents: sum(paying), forgivenCents });
  }
}

function* listsOpenItems({ sources, charges, openItems }) {
  const name = ({ groupKey, sourceKey }) => groupKey ?? sourceKey;
  const claims = charges.filter(isOpen).map(({ customerPk, documentPk, dunnedPk, billing, source, open }) => {
    const kind = documentPk !== null || billing === 'none' ? 'due' : 'unbilled';
    return { customerPk, kind, key: documentPk ?? dunnedPk ?? name(source), cents: open, source };
  });
  const credits = sources
    .filter(({ kind, spare }) => kind !== 'advance' && spare > 0)
    .map((source) => ({
      customerPk: source.customerPk,
      kind: 'refund',
      key: name(source),
      cents: -source.spare,
      source,
    }));
  const items = groupBy([...claims, ...credits], ({ customerPk, kind, key }) => [customerPk, kind, key].join());
  const describe = (rows) =>
    rows
      .map(({ customerPk, kind, cents, bookingIds }) => `${customerPk} ${kind} ${cents} ${bookingIds}`)
      .sort()
      .join(', ');
  const listBookings = (parts) =>
    parts
      .map(({ source }) => source)
      .filter(({ kind }) => kind === 'booking' || kind === 'former')
      .sort((a, b) => a.timeUsed - b.timeUsed || a.pk - b.pk)
      .map(({ sourceKey }) => sourceKey)
      .join();
  const wanted = describe(
    [...items.values()].map((parts) => ({ ...parts[0], cents: sum(parts), bookingIds: listBookings(parts) })),
  );
  if (describe(openItems) !== wanted) yield `they are [${describe(openItems)}], not [${wanted}]`;
}

function* givesReceipts({ payments, documents }) {
  const receipts = indexBy(documents, 'paymentPk');
  for (const { pk, kind, cents } of payments.filter(({ timeRecorded }) => timeRecorded !== null)) {
    const wanted = ['payment', 'refund'].includes(kind) ? cents : 0;
    const shown = sum(receipts(pk), 'grossCents');
    if (shown !== wanted) yield `${kind} ${pk} of ${cents} has documents over ${shown}`;
  }
}

function* reportsWhatIsCharged({ uses, charges }) {
  const income = charges.filter((charge) => charge.stands && isOwn(charge) && charge.kind !== 'deposit');
  const parts = [
    ...uses.map((use) => ({ ...use, cents: use.incomeCents })),
    ...income.map((charge) => ({ ...charge, bookingPk: charge.source.bookingPk, cents: -charge.grossCents })),
  ];
  for (const [place, alike] of groupBy(parts, (part) => [part.bookingPk, part.customerPk, part.budgetAccount].join()))
    if (sum(alike) !== 0) yield `booking, customer and account ${place} are reported with ${sum(alike)} too much`;
}

export const RULES = {
  'rule 1': onlyAdds,
  'rule 2': allocatesWithinBounds,
  'rule 3': chargesWhatIsBooked,
  'rule 4': billsOnce,
  'rule 5': taxesTheSum,
  'rule 6': keepsAccounts,
  'rule 7': settlesByItself,
  'rule 8': staysWithPayer,
  copies: copiesEntries,
  'open items': listsOpenItems,
  receipts: givesReceipts,
  reports: reportsWhatIsCharged,
};

/** One line for each breach, beginning with its rule. `earlier` is an earlier reading, for what must never change. */
export const findLedgerBreaches = (books, earlier = books) =>
  Object.entries(RULES).flatMap(([rule, check]) => [...check(books, earlier)].map((breach) => `${rule}: ${breach}`));
