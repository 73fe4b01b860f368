import { describe, expect, test } from 'vitest';
import { localDateOf } from '#common/domain/time.ts';
import { day, refusal } from '#test/support/api.ts';
import { invoicing, postalAddress, pricedHall, weekly } from '#test/support/billing.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const { knex, smtp, owner, visitor, buildUser, buildTenant } = await startTestServer({}, { mailsOnDemand: true });

const NO_ADDRESS = { street: '', zipCode: '', location: '' };
const flat = (priceEur) => ({ priceType: 'per-item', priceCategories: [{ priceEur }], priceIsGross: true });

async function buildOffice(offer = {}, settings = {}) {
  const tenant = await buildTenant({ ...invoicing, ...settings });
  const { params } = tenant;
  const of = ({ id }) => ({ params: { ...params, id } });
  const read = (booking) => owner('GET /api/{tenantId}/bookings/{id}', of(booking));
  return {
    ...tenant,
    of,
    read,
    hall: await tenant.buildBookable({ ...pricedHall, ...offer }),
    save: ({ id }, changes) => owner('PUT /api/{tenantId}/bookings', { params, body: { id, ...changes } }),
    run: (body = {}, query = {}) => owner('POST /api/{tenantId}/documents/collective', { params, body, query }),
    items: () => owner('GET /api/{tenantId}/open-items', { params }),
    hold: (booking) => owner('GET /api/{tenantId}/bookings/{id}/invoice-hold', of(booking)),
    pay: (bookings, amountEur) =>
      owner('POST /api/{tenantId}/ledger', {
        params,
        body: { bookingIds: bookings.map(({ id }) => id), amountEur, date: localDateOf(Date.now()), method: 'CASH' },
      }),
    async saveCustomer(booking, changes) {
      const customer = await owner('GET /api/{tenantId}/customers/{id}', of({ id: (await read(booking)).customerId }));
      await owner('PUT /api/{tenantId}/customers', { params, body: { ...customer, ...changes } });
    },
    /** The text of each of a booking's documents. */
    async letters(booking) {
      const pdfs = (await read(booking)).attachments.map(async ({ url }) => (await owner.fetch(url)).arrayBuffer());
      return Promise.all(pdfs.map(async (pdf) => textOf(Buffer.from(await pdf))));
    },
  };
}

describe('an invoice above 250 € without a postal address', () => {
  /** As an earlier version took it. */
  async function releaseWithoutAddress(priceEur) {
    const office = await buildOffice({ ...flat(priceEur), autoCommitBooking: false });
    const booking = await office.checkOut(office.hall, postalAddress);
    await knex('bookings').where({ id: booking.id }).update(NO_ADDRESS);
    await owner('POST /api/{tenantId}/bookings/{id}/commit', office.of(booking));
    return { office, booking };
  }

  test('is held back on release and on request, takes no number, and follows once the address is there', async () => {
    const { office, booking } = await releaseWithoutAddress(250.01);
    const advice = 'Bitte ergänzen Sie in der Buchung: Straße und Hausnummer, Postleitzahl, Ort.';
    expect(await office.read(booking)).toMatchObject({ state: 'confirmed', attachments: [] });
    expect(await office.hold(booking)).toEqual({ isHeld: true, obstacle: expect.stringContaining(advice) });
    expect(await office.items()).toMatchObject([{ status: 'unbilled', dueDate: null }]);
    expect((await refusal(owner('POST /api/{tenantId}/bookings/{id}/invoice', office.of(booking)))).detail).toContain(
      advice,
    );
    expect(await office.run()).toMatchObject([{ number: null, obstacle: expect.stringContaining(advice) }]);

    await office.save(booking, postalAddress);
    expect(await office.letters(booking)).toEqual([expect.stringMatching(/Lindenweg 3.*-00001/s)]);
    expect(await office.hold(booking)).toEqual({ isHeld: false, obstacle: null });
  });

  test('is not one of exactly 250 €', async () => {
    const { office, booking } = await releaseWithoutAddress(250);
    expect((await office.read(booking)).attachments).toMatchObject([{ type: 'invoice' }]);
  });

  test('is left out of a run that bills the others, and found by the next', async () => {
    const office = await buildOffice(flat(200));
    const entered = { isCommitted: true, billing: 'collective' };
    const club = { ...entered, name: 'Anna Achter', mail: uniqueMail() };
    const first = await office.book(office.hall, club);
    await office.book(office.hall, club);
    await office.book(office.hall, { ...entered, name: 'Bert Bach' });
    const held = { name: 'Anna Achter', totalEur: 400, number: null, obstacle: expect.stringContaining('Anschrift') };
    expect(await office.run({}, { simulate: true })).toMatchObject([held, { obstacle: null }]);
    expect(await office.run({ expectedTotalEur: 600, expectedHeldBackEur: 400 })).toMatchObject([
      held,
      { number: expect.stringMatching(/00001$/) },
    ]);

    await office.saveCustomer(first, postalAddress);
    const asPreviewed = office.run({ expectedTotalEur: 400, expectedHeldBackEur: 400 });
    expect((await refusal(asPreviewed)).detail).toMatch(/zurückgehaltene Summe beträgt jetzt 0,00/);
    expect(await office.run()).toMatchObject([{ totalEur: 400, number: expect.stringMatching(/00002$/) }]);
  });
});

describe("a customer's billing address", () => {
  test("is on a signed-in booker's invoice, and on no document of a guest who types the same mail address", async () => {
    const office = await buildOffice();
    const { api: as, mail } = await buildUser();
    const first = await office.checkOut(office.hall, { mail }, { as });
    const treasurer = uniqueMail('kasse');
    await office.saveCustomer(first, { ...postalAddress, street: 'Kassenweg 9', mail: treasurer });

    const own = await office.checkOut(office.hall, { mail, street: 'Gartenweg 1' }, { as });
    expect(await office.letters(own)).toEqual([expect.stringContaining('Kassenweg 9')]);
    await smtp.waitFor(({ recipients, text }) => recipients[0] === treasurer && text.includes(own.id));

    const typed = { mail, name: 'Gerd Gast', street: 'Fremdweg 2' };
    const [single, collected] = [await office.checkOut(office.hall, typed), await office.checkOut(office.hall, typed)];
    expect((await office.read(single)).customerId).toBe((await office.read(own)).customerId);
    // As an earlier version stored a guest's series.
    const source = knex('charge_sources').where({ sourceKey: collected.id }).select('pk');
    await knex('document_lines').where({ bookingId: collected.id }).update({ chargePk: null, isCancelled: 1 });
    await knex('charges').whereIn('sourcePk', source).update({ billing: 'collective', documentPk: null });
    await office.checkOut(office.hall, { mail, ...weekly(2) }, { as });
    expect(await office.run()).toMatchObject([
      { name: 'Gerd Gast', mail, bookingCount: 1 },
      { mail: treasurer, bookingCount: 2 },
    ]);

    await office.pay([own, single, collected], 71.4);
    for (const letter of [...(await office.letters(single)), ...(await office.letters(collected))]) {
      expect(letter).toContain('Fremdweg 2');
      expect(letter).not.toMatch(new RegExp(`Kassenweg|${own.id}`));
    }
    expect((await office.letters(own))[1]).toMatch(/Kassenweg 9.*Zahlungsbeleg/s);
  });

  test('that nobody has set is not taken from an earlier booking', async () => {
    const office = await buildOffice();
    const { api: as, mail } = await buildUser();
    await office.checkOut(office.hall, { mail, street: 'Alter Weg 1' }, { as });
    const series = await office.checkOut(office.hall, { mail, ...postalAddress, ...weekly(2) }, { as });
    await office.checkOut(office.hall, { mail: uniqueMail(), ...weekly(2) }, { as });
    expect(await office.run()).toMatchObject([{ mail, bookingCount: 4 }]);
    expect(await office.letters(series)).toEqual([expect.stringContaining('Lindenweg 3')]);
  });

  test("without a mail address leaves a single invoice with the booker's", async () => {
    const office = await buildOffice();
    const first = await office.book(office.hall, { mail: '' });
    await office.saveCustomer(first, postalAddress);
    const mail = uniqueMail();
    const { id } = await office.book(office.hall, { mail, customerId: first.customerId, isCommitted: true });
    await smtp.waitFor(
      ({ recipients, subject, text }) => recipients[0] === mail && subject.startsWith('Rechnung') && text.includes(id),
    );
  });
});

describe('payment on site', () => {
  const applications = [...invoicing.applications, { id: 'onSite', active: true }];

  test('is in no run, and an invoice on request asks for no transfer', async () => {
    const office = await buildOffice({}, { applications });
    const onSite = { paymentProvider: 'onSite' };
    const ordered = await office.checkOut(office.hall, onSite);
    const series = await office.book(office.hall, { ...onSite, isCommitted: true, ...weekly(2) });
    expect([ordered.attachments, series.attachments]).toEqual([[], []]);
    expect(await office.run({ includesSingleBilled: true })).toEqual([]);

    await owner('POST /api/{tenantId}/bookings/{id}/invoice', office.of(ordered));
    const [letter] = await office.letters(ordered);
    expect(letter).toMatch(/Bitte zahlen Sie 23,80\s€ vor Ort/);
    expect(letter).not.toContain('Verwendungszweck');
    const due = { status: 'open', dueDate: day() };
    expect(await office.items()).toMatchObject([due, due]);
  });

  test('can be switched on by a tenant that was stored before there was such a way', async () => {
    const { id, params } = await buildTenant(invoicing);
    const { settings } = await knex('tenants').where({ id }).first();
    const stored = typeof settings === 'string' ? JSON.parse(settings) : settings;
    const earlier = { ...stored, applications: stored.applications.filter((app) => app.id !== 'onSite') };
    await knex('tenants')
      .where({ id })
      .update({ settings: JSON.stringify(earlier) });

    await owner('PUT /api/tenants', { body: { id, applications } });
    expect(await visitor('GET /api/tenants/{tenantId}/payment-apps', { params })).toEqual([
      { id: 'invoice', title: 'Rechnung' },
      { id: 'onSite', title: 'Zahlung vor Ort' },
    ]);
  });
});

test('the settings ask for the reason of 0 %, which the invoice then names', async () => {
  const office = await buildOffice({ title: 'Turnhalle', priceValueAddedTax: 0 });
  const { id, params } = office;
  const save = (taxExemptionText) => owner('PUT /api/tenants', { body: { id, taxExemptionText } });
  expect((await owner('GET /api/{tenantId}/setup', { params })).lacksExemptionText).toBe(true);
  expect((await refusal(save(''))).errors.taxExemptionText).toContain('„Turnhalle“ wird mit 0 %');
  await save('Steuerfrei nach § 4 Nr. 12 UStG.');
  expect(await office.letters(await office.checkOut(office.hall))).toEqual([expect.stringContaining('§ 4 Nr. 12')]);
});

test('an invoice, a reminder and the deletion of a tenant are refused to whoever has not seen the last change', async () => {
  const office = await buildOffice();
  const { params } = office;
  const booking = await office.book(office.hall, { isCommitted: true, billing: 'none' });
  const stale = { code: 'entity.stale' };
  expect(
    await refusal(owner('DELETE /api/tenants/{tenantId}', { params, query: { expectedBookings: 0 } })),
  ).toMatchObject(stale);

  const { version } = await office.save(booking, { priceEur: 30 });
  const invoice = (query) => owner('POST /api/{tenantId}/bookings/{id}/invoice', { ...office.of(booking), query });
  expect(await refusal(invoice({ version: booking.version }))).toMatchObject(stale);
  expect((await invoice({ version })).totalEur).toBe(30);

  const remind = (expectedBalanceEur) =>
    owner('POST /api/{tenantId}/open-items/reminders', {
      params,
      body: { bookingIds: [booking.id], expectedBalanceEur, expectedTimeReminded: null },
    });
  expect(await refusal(remind(23.8))).toMatchObject(stale);
  expect((await remind(30)).sentCount).toBe(1);
  expect(await refusal(remind(30))).toMatchObject(stale);
});

describe('a contact that is corrected or replaced', () => {
  const mailsTo = async (mail) =>
    (await knex('outbox').where('payload', 'like', `%"to":"${mail}"%`).pluck('payload')).map((text) =>
      JSON.parse(text),
    );

  test("a club's bill follows the corrected address of all its dates, and names whose postal address it bears", async () => {
    const office = await buildOffice();
    const [typo, right] = [uniqueMail('tipo'), uniqueMail()];
    const anna = { name: 'Anna Alt', company: 'TSV', mail: typo, ...postalAddress, isCommitted: true };
    const first = await office.book(office.hall, { ...anna, ...weekly(2) });
    const { version } = await office.save(first, { mail: right });
    expect(await office.run({}, { simulate: true })).toMatchObject([{ mail: typo }]);
    await owner('POST /api/{tenantId}/bookings/{id}/series-mail', {
      ...office.of(first),
      body: { formerMail: typo, version },
    });

    const bernd = {
      ...anna,
      name: 'Bernd Neu',
      street: 'Berndweg 2',
      mail: uniqueMail(),
      customerId: first.customerId,
    };
    await office.book(office.hall, { ...bernd, ...weekly(2) });
    expect(await office.run()).toMatchObject([{ mail: right, bookingCount: 4 }]);
    expect(await office.letters(first)).toEqual([expect.stringMatching(/Bernd Neu\s+Berndweg 2/)]);
    const customer = await owner('GET /api/{tenantId}/customers/{id}', office.of({ id: first.customerId }));
    expect(customer.bookerMails).toEqual([right]);
  });

  test("another person does not get the former one's receipt", async () => {
    const office = await buildOffice();
    const booking = await office.book(office.hall, {
      name: 'Anna Alt',
      ...postalAddress,
      isCommitted: true,
      isPayed: true,
    });
    const mail = uniqueMail();
    await office.save(booking, { name: 'Bernd Neu', street: 'Berndweg 2', mail });
    expect((await mailsTo(mail)).map(({ subject }) => subject)).toEqual([expect.stringContaining('ist bestätigt')]);
  });

  test('a booking that is now paid on site is asked for no transfer, by invoice, confirmation or reminder', async () => {
    const office = await buildOffice();
    const booking = await office.book(office.hall, { paymentProvider: 'invoice', isCommitted: true });
    await office.save(booking, { paymentProvider: 'onSite' });
    expect(await office.letters(booking)).toEqual([
      expect.any(String),
      expect.stringContaining('Stornorechnung'),
      expect.stringMatching(/vor Ort/),
    ]);

    const { id, mail } = await office.book(office.hall, { paymentProvider: 'onSite', isCommitted: true });
    await owner('POST /api/{tenantId}/open-items/reminders', { params: office.params, body: { bookingIds: [id] } });
    const texts = (await mailsTo(mail)).map(({ blocks }) => JSON.stringify(blocks));
    expect(texts).toEqual([
      expect.stringContaining('Bitte zahlen Sie vor Ort'),
      expect.stringContaining('Vor Ort zu zahlen'),
    ]);
    expect(texts.join()).not.toContain('IBAN');
  });
});
