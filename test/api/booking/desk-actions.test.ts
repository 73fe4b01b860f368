import { describe, expect, test } from 'vitest';
import { period, refusal } from '#test/support/api.ts';
import { invoicing, pricedHall, weekly } from '#test/support/billing.ts';
import { basket, uniqueMail } from '#test/support/factories.ts';
import { startTestServer } from '#test/support/server.ts';

const { owner, buildTenant, knex } = await startTestServer({}, { mailsOnDemand: true });

const status = (...bookingStatus) => [{ type: 'bookingStatus', bookingStatus }];
const STATES = [
  { id: 'new', name: 'Neu' },
  { id: 'yes', name: 'Zugesagt', actions: status('commit') },
  { id: 'paid', name: 'Bezahlt', actions: status('paid') },
  { id: 'no', name: 'Abgesagt', actions: status('reject') },
];
const STALE = { status: 409, code: 'entity.stale' };

async function openDesk() {
  const tenant = await buildTenant(invoicing);
  const { params } = tenant;
  const at = ({ id }) => ({ params: { ...params, id } });
  const hall = await tenant.buildBookable({ ...pricedHall, autoCommitBooking: false });
  const call = (route, body, as = owner) => as(route, { params, body });
  return {
    ...tenant,
    hall,
    at,
    call,
    read: (booking) => owner('GET /api/{tenantId}/bookings/{id}', at(booking)),
    save: ({ id }, fields) => call('PUT /api/{tenantId}/bookings', { id, ...fields }),
    release: (booking, query) => owner('POST /api/{tenantId}/bookings/{id}/commit', { ...at(booking), query }),
    reject: (booking, body = {}) => owner('POST /api/{tenantId}/bookings/{id}/reject', { ...at(booking), body }),
    resend: (booking, body = {}, as = owner) =>
      as('POST /api/{tenantId}/bookings/{id}/confirmation', { ...at(booking), body }),
    useWorkflow: (fields) =>
      call('PUT /api/{tenantId}/workflow', { active: true, defaultState: 'new', states: STATES, ...fields }),
    previewCard: ({ id }, destination, more, as) =>
      call('POST /api/{tenantId}/workflow/task-preview', { taskId: id, destination, ...more }, as),
    moveCard: ({ id }, destination, more) =>
      call('PUT /api/{tenantId}/workflow/task', { taskId: id, destination, ...more }),
    previewMove: ({ id, version }, more, as) =>
      call(
        'POST /api/{tenantId}/calendar/move-preview',
        { bookingId: id, version, ...period('18:00', '20:00'), bookableItems: basket(hall), ...more },
        as,
      ),
    /** Every mail that has been queued for the address, as its subject and the whole of its content. */
    mailsTo: async (address) =>
      (await knex('outbox').where({ tenantId: tenant.id, kind: 'mail' }).orderBy('pk'))
        .map(({ payload }) => (typeof payload === 'string' ? JSON.parse(payload) : payload))
        .filter(({ to }) => to === address)
        .map((mail) => ({ ...mail, text: JSON.stringify(mail).replaceAll('\u00a0', ' ') })),
    countRows: () =>
      Promise.all(
        ['outbox', 'documents', 'payments', 'history'].map(
          async (table) => (await knex(table).where({ tenantId: tenant.id })).length,
        ),
      ),
  };
}

const seen = (...bookings) => bookings.map(({ id, version }) => ({ id, version }));

describe('an action on a booking that has changed since it was shown', () => {
  test('is refused, so declining a request never cancels what a colleague has released', async () => {
    const { book, hall, at, read, save, release, reject } = await openDesk();
    const [request, other] = [await book(hall), await book(hall)];
    const released = await release(request, { version: request.version });
    expect(await refusal(reject(request, { version: request.version }))).toMatchObject({
      ...STALE,
      detail: expect.stringContaining('(Status: freigegeben) wurde inzwischen geändert'),
    });
    expect((await read(request)).state).toBe('confirmed');
    expect((await reject(request, { version: released.version })).state).toBe('cancelled');

    await save(other, period('08:00', '20:00'));
    const query = { version: other.version };
    expect(await refusal(release(other, query))).toMatchObject(STALE);
    expect(await refusal(owner('DELETE /api/{tenantId}/bookings/{id}', { ...at(other), query }))).toMatchObject(STALE);
    expect((await read(other)).state).toBe('requested');
  });

  test.each([
    ['commit', 'confirmed'],
    ['reject', 'declined'],
  ])('is left out of a bulk %s', async (action, state) => {
    const { book, hall, call, read, save } = await openDesk();
    const [changed, untouched] = [await book(hall), await book(hall)];
    await save(changed, period('08:00', '20:00'));
    const body = { ids: [changed.id, untouched.id], versions: seen(changed, untouched) };
    expect(await call(`POST /api/{tenantId}/bookings/bulk-${action}`, body)).toMatchObject({
      succeeded: [untouched.id],
      failed: [{ id: changed.id, code: 'entity.stale' }],
    });
    expect([(await read(changed)).state, (await read(untouched)).state]).toEqual(['requested', state]);
  });

  test('is refused on the board, also for one date of a series that moves along', async () => {
    const { book, hall, read, release, useWorkflow, previewCard, moveCard } = await openDesk();
    await useWorkflow();
    const request = await book(hall);
    await release(request);
    expect(await refusal(moveCard(request, 'no', { versions: seen(request) }))).toMatchObject(STALE);

    const first = await book(hall, weekly(3));
    const { versions } = await previewCard(first, 'no', { withSeries: true });
    await release({ id: first.series.dates[2].bookingId });
    expect(await refusal(moveCard(first, 'no', { withSeries: true, versions }))).toMatchObject(STALE);
    expect([(await read(request)).state, (await read(first)).state]).toEqual(['confirmed', 'requested']);
  });
});

describe('the preview of a drag', () => {
  test('names the money, the documents and the revival of a card, and stores nothing', async () => {
    const { book, hall, read, reject, useWorkflow, previewCard, moveCard, countRows } = await openDesk();
    await useWorkflow();
    const invoiced = await book(hall, { isCommitted: true });
    const declined = await reject(await book(hall));
    const [stored, rows] = [await read(invoiced), await countRows()];

    expect(await previewCard(invoiced, 'paid')).toMatchObject({
      versions: seen(invoiced),
      paidEur: 23.8,
      documents: [{ kind: 'receipt', count: 1, grossEur: 23.8 }],
      mailsTo: [invoiced.mail],
      revived: 0,
    });
    expect(await previewCard(declined, 'yes')).toMatchObject({ revived: 1, documents: [{ kind: 'invoice' }] });
    expect(await previewCard(invoiced, 'no')).toMatchObject({ cancelled: 1, documents: [{ kind: 'cancellation' }] });
    expect(await previewCard(invoiced, 'archive')).toMatchObject({ paidEur: 0, documents: [], mailsTo: [] });
    expect([await read(invoiced), await countRows()]).toEqual([stored, rows]);

    await moveCard(invoiced, 'paid', { versions: seen(invoiced) });
    expect((await read(invoiced)).attachments.at(-1).title).toMatch(/ZB-\d{4}-00001/);
  });

  test('names the Stornorechnung of a move, and prices it anew after a price was kept', async () => {
    const { book, hall, save, previewMove, countRows } = await openDesk();
    const booking = await book(hall, { isCommitted: true });
    const kept = await save(booking, { ...period('17:00', '20:00'), priceEur: 23.8 });
    const rows = await countRows();
    expect(await previewMove(kept, period('13:00', '20:00'))).toMatchObject({
      priceEur: 83.3,
      effects: {
        documents: [
          { kind: 'cancellation', count: 1, grossEur: 23.8 },
          { kind: 'invoice', count: 1, grossEur: 83.3 },
        ],
      },
    });
    expect((await previewMove(kept, { ...period('13:00', '20:00'), priceEur: 23.8 })).priceEur).toBe(23.8);
    expect(await refusal(previewMove(booking))).toMatchObject(STALE);
    expect(await countRows()).toEqual(rows);
  });

  test('lets mandatory add-ons follow the room, and keeps the other extras', async () => {
    const { book, buildBookable, hall, previewMove } = await openDesk();
    const extra = (title) => buildBookable({ title, type: 'resource', amount: null });
    const [cleaning, guard, projector] = [await extra('Reinigung'), await extra('Wache'), await extra('Beamer')];
    const roomWith = (title, ...addOns) =>
      buildBookable({ title, checkoutBookableIds: addOns.map(({ id }) => ({ bookableId: id, mandatory: true })) });
    const [ballroom, stage] = [await roomWith('Saal', cleaning), await roomWith('Bühne', cleaning, guard)];
    const booking = await book(basket(ballroom, [cleaning, 2], projector));
    const titleIn = async (room) =>
      (await previewMove(booking, { bookableItems: basket(room, [cleaning, 2], projector), withAddOns: true })).title;
    expect(await titleIn(hall)).toBe('Halle, Beamer');
    expect(await titleIn(stage)).toBe('Bühne, 2 × Reinigung, Beamer, Wache');
    expect(await titleIn(ballroom)).toBe('Saal, 2 × Reinigung, Beamer');
  });

  test("needs the right to change that booking, and the plan hides others' hidden rooms", async () => {
    const { params, book, hall, buildBookable, buildMember, useWorkflow, previewCard, previewMove } = await openDesk();
    await useWorkflow();
    await buildBookable({ title: 'Tresor', isPublic: false });
    const clerk = await buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
    const booking = await book(hall);
    expect(await refusal(previewCard(booking, 'yes', {}, clerk.api))).toMatchObject({ status: 403 });
    expect(await refusal(previewMove(booking, {}, clerk.api))).toMatchObject({ status: 403 });
    const query = { ...period('08:00', '22:00'), plan: true };
    const { rooms } = await clerk.api('GET /api/{tenantId}/calendar', { params, query });
    expect(rooms.map(({ title }) => title)).toEqual(['Halle']);
  });
});

describe('the booker', () => {
  test('hears of a raised price, and that a moved request is still open', async () => {
    const { book, hall, save, mailsTo } = await openDesk();
    const booking = await book(hall, { paymentProvider: 'onSite' });
    const lastMail = async () => (await mailsTo(booking.mail)).at(-1);
    await save(booking, period('16:00', '18:00'));
    expect((await lastMail()).subject).toBe(`Ihre Buchung ${booking.id} wurde geändert und ist noch nicht bestätigt`);

    await save(booking, { isCommitted: true });
    await save(booking, { priceEur: 50 });
    expect((await lastMail()).subject).toBe(`Ihre Buchung ${booking.id} wurde geändert`);
    expect((await lastMail()).text).toMatch(/"Preis","50,00 €.*"Bisheriger Preis","23,80 €"/);

    await save(booking, { internalNote: 'Zahlt oft spät', color: '#0099db' });
    await save(booking, { isCommitted: false });
    expect((await lastMail()).subject).toBe(`Ihre Buchung ${booking.id} ist nicht mehr bestätigt`);
    expect(await mailsTo(booking.mail)).toHaveLength(5);
  });

  test('of a series hears the same in one mail', async () => {
    const { book, hall, at, mailsTo } = await openDesk();
    const first = await book(hall, weekly(3));
    await owner('PUT /api/{tenantId}/recurring-bookings/{id}', {
      ...at({ id: first.recurringBookingId }),
      body: { bookingId: first.id, ...period('17:00', '20:00') },
    });
    const [, mail, ...others] = await mailsTo(first.mail);
    expect([mail.subject, others]).toEqual([expect.stringMatching(/geändert und ist noch nicht bestätigt$/), []]);
    expect(mail.text.match(/35,70 € \(bisher 23,80 €\)/g)).toHaveLength(3);
  });

  test("never gets the internal note, and no clerk's words as their own comment", async () => {
    const { book, checkOut, hall, save, mailsTo } = await openDesk();
    const entered = await book(hall, { comment: 'Schlüssel im Büro', internalNote: 'Zahlt oft spät' });
    const [{ text }] = await mailsTo(entered.mail);
    expect(text).toContain('["Anmerkung zur Buchung","Schlüssel im Büro"]');
    expect(text).not.toMatch(/Ihr Kommentar|spät/);

    const ordered = await checkOut(hall, { comment: 'Mit Netz', paymentProvider: 'invoice' });
    await save(ordered, { internalNote: 'Zahlt oft spät', isCommitted: true });
    const all = (await mailsTo(ordered.mail)).map((mail) => mail.text).join();
    expect(all).toContain('["Anmerkung zur Buchung","Mit Netz"]');
    expect(all).not.toContain('spät');
  });

  test('gets the confirmation and the invoice at a corrected address, each once', async () => {
    const { book, hall, save, mailsTo } = await openDesk();
    const booking = await book(hall, { isCommitted: true });
    const [mail, third] = [uniqueMail(), uniqueMail()];
    await save(booking, { mail });
    expect(await mailsTo(mail)).toMatchObject([
      { subject: `Ihre Buchung ${booking.id} ist bestätigt`, calendarEntries: [{ status: 'CONFIRMED' }] },
      { subject: expect.stringMatching(/^Rechnung RE-\d{4}-00001$/) },
    ]);
    expect(await mailsTo(booking.mail)).toHaveLength(2);

    await save(booking, { mail: third, name: 'Mara Mustermann' });
    expect((await mailsTo(third)).map(({ subject }) => subject).slice(1)).toEqual([
      expect.stringMatching(/^Stornorechnung .* und Rechnung RE-\d{4}-00002$/),
    ]);
  });

  test('of a series has the address corrected on all dates that had the wrong one', async () => {
    const { book, hall, at, read, save, mailsTo } = await openDesk();
    const first = await book(hall, { ...weekly(4), isCommitted: true });
    const dates = first.series.dates.map(({ bookingId }) => ({ id: bookingId }));
    const [mail, standIn] = [uniqueMail(), uniqueMail()];
    await save(dates[3], { mail: standIn });
    const { version } = await save(first, { mail });
    const correct = () =>
      owner('POST /api/{tenantId}/bookings/{id}/series-mail', {
        ...at(first),
        body: { formerMail: first.mail, version },
      });
    expect([await correct(), await correct()]).toEqual([{ bookings: 2 }, { bookings: 0 }]);
    expect((await Promise.all(dates.map(read))).map((date) => date.mail)).toEqual([mail, mail, mail, standIn]);
    expect((await mailsTo(mail)).map(({ subject }) => subject)).toEqual([
      `Ihre Buchung ${first.id} ist bestätigt`,
      `Ihre Serienbuchung ${first.recurringBookingId} ist bestätigt`,
    ]);
  });

  test('gets a receipt of several dates only once all of them have the new address', async () => {
    const { book, hall, save, mailsTo } = await openDesk();
    const first = await book(hall, { ...weekly(2), isCommitted: true, isPayed: true });
    const mail = uniqueMail();
    const countReceipts = async () => (await mailsTo(mail)).filter(({ subject }) => subject.includes('ZB-')).length;
    await save(first, { mail });
    expect(await countReceipts()).toBe(0);
    await save({ id: first.series.dates[1].bookingId }, { mail });
    expect(await countReceipts()).toBe(1);
  });

  test('can be sent the confirmation again, of one date or of the series', async () => {
    const { book, hall, at, buildMember, reject, resend, mailsTo } = await openDesk();
    const first = await book(hall, { ...weekly(3), isCommitted: true });
    const cancelled = await reject({ id: first.series.dates[1].bookingId });
    expect(await resend(first)).toEqual({ to: first.mail, bookings: 1 });
    expect(await resend(first, { withSeries: true })).toEqual({ to: first.mail, bookings: 2 });
    const [one, all] = (await mailsTo(first.mail)).slice(2);
    expect(one.subject).toBe(`Ihre Buchung ${first.id} ist bestätigt`);
    expect(all.subject).toBe(`Ihre Serienbuchung ${first.recurringBookingId} ist bestätigt`);
    expect(all.text).not.toContain(cancelled.id);
    expect((await owner('GET /api/{tenantId}/bookings/{id}/history', at(first))).at(-1).action).toBe(
      'booking.confirmationSent',
    );

    const reader = await buildMember({ manageBookings: ['readAny', 'updateOwn'] });
    expect(await refusal(resend(first, {}, reader.api))).toMatchObject({ status: 403 });
    expect(await refusal(resend(first, { version: 0 }))).toMatchObject(STALE);
    expect((await refusal(resend(cancelled))).detail).toBe('Die Buchung ist storniert.');
    expect((await refusal(resend(await book(hall, { mail: '' })))).detail).toContain('keine E-Mail-Adresse');
  });
});

describe("a guest's unproved booking", () => {
  test('gets no mail while it is held, whatever staff do to it', async () => {
    const { checkOut, hall, call, read, save, reject, resend, mailsTo } = await openDesk();
    const first = await checkOut(hall, { ...weekly(3), paymentProvider: 'invoice' });
    const second = { id: first.series.dates[1].bookingId };
    expect(first).toMatchObject({ isUnproved: true, holdUntil: expect.any(Number) });
    expect((await refusal(resend(first))).detail).toContain('nicht bestätigt');
    await save(second, { priceEur: 99 });
    await reject(second);
    await save(second, { isRejected: false });

    const question = { bookableIds: [hall.id], ...period('08:00', '22:00') };
    const { fingerprint } = await call('POST /api/{tenantId}/closures/preview', question);
    await call('POST /api/{tenantId}/closures', { ...question, fingerprint, reason: 'Wasserschaden' });
    expect((await read(first)).state).toBe('declined');
    expect(await mailsTo(first.mail)).toEqual([]);
  });

  test('stands on the board, is not released by its first state, and says so before a drag releases it', async () => {
    const { book, checkOut, hall, at, read, useWorkflow, previewCard } = await openDesk();
    const { customerId, mail } = await book(hall);
    const customer = await owner('GET /api/{tenantId}/customers/{id}', at({ id: customerId }));
    await owner('PUT /api/{tenantId}/customers', { ...at(customer), body: { ...customer, billing: 'collective' } });
    await useWorkflow({ states: [{ ...STATES[0], actions: status('commit') }, STATES[1]] });
    const booking = await checkOut(hall, { mail, paymentProvider: 'invoice' });
    expect(await read(booking)).toMatchObject({ state: 'requested', isUnproved: true, workflowStateId: 'new' });
    expect(await previewCard(booking, 'yes')).toMatchObject({ released: 1, vouchedFor: 1 });
  });
});

test('a booking or a series is saved only at the total that the clerk saw', async () => {
  const { book, buildBookable, countRows } = await openDesk();
  const hut = await buildBookable({ ...pricedHall, allowRecurringBooking: true });
  const before = await countRows();
  expect(await refusal(book(hut, { expectedPriceEur: 20 }))).toMatchObject({
    code: 'checkout.priceChanged',
    detail: expect.stringMatching(/jetzt 23,80\s€ statt 20,00\s€/),
  });
  expect(await refusal(book(hut, { ...weekly(2), expectedPriceEur: 23.8 }))).toMatchObject({ status: 409 });
  expect(await countRows()).toEqual(before);
  expect((await book(hut, { ...weekly(2), expectedPriceEur: 47.6 })).series.dates).toHaveLength(2);
});
