import { expect, test } from 'vitest';
import { refusal } from '#test/support/api.ts';
import { calendar, event } from '#test/support/calendar-files.ts';
import { buildImportOffice } from '#test/support/imports.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner } = server;

async function buildOffice() {
  const office = await buildImportOffice(server);
  const { params } = office;
  return {
    ...office,
    customers: (search) => owner('GET /api/{tenantId}/customers', { params, query: { search } }),
    save: (body) => owner('PUT /api/{tenantId}/customers', { params, body }),
  };
}

const CLUBS = `Kunden-Nr.;Verein;Vorname;Name;Straße;Hausnummer;PLZ Ort;E-Mail;Abrechnung;Buchende Adressen
10023;TSV Nord e. V.;Anna;Schulz;Schulweg;3;01067 Musterstadt;Kasse@tsv.example;Sammelrechnung;"kim@tsv.example; Ali@tsv.example"
;;Bernd;Schulz;;;;;;
`;

test('customers come with number, address, billing and booking addresses, once, and can be undone', async () => {
  const { takeCustomers, customers, undo } = await buildOffice();
  expect((await takeCustomers(CLUBS, { simulate: true })).counts).toEqual({ new: 2, known: 0, bad: 0 });
  expect(await customers()).toEqual([]);

  const { id } = await takeCustomers(CLUBS);
  expect(await customers()).toMatchObject([
    { name: 'Bernd Schulz', billing: 'onRelease', hasBillingAddress: false, bookerMails: [] },
    {
      debtorNumber: '10023',
      company: 'TSV Nord e. V.',
      name: 'Anna Schulz',
      street: 'Schulweg 3',
      zipCode: '01067',
      location: 'Musterstadt',
      hasBillingAddress: true,
      billing: 'collective',
      bookerMails: ['ali@tsv.example', 'kasse@tsv.example', 'kim@tsv.example'],
    },
  ]);
  expect(await customers('10023')).toHaveLength(1);
  const again = await takeCustomers(CLUBS);
  expect([again.id, again.counts]).toEqual([null, { new: 0, known: 2, bad: 0 }]);

  await undo(id);
  expect(await customers()).toEqual([]);
  expect((await takeCustomers(CLUBS)).counts.new).toBe(2);
});

test("a club's own address becomes its admin only on request, in a new club and in a stored one", async () => {
  const { takeCustomers, customers } = await buildOffice();
  const listAdmins = async () =>
    (await customers()).flatMap(({ members }) =>
      members.filter(({ role }) => role === 'admin').map(({ mail }) => mail),
    );
  await takeCustomers(CLUBS);
  const more = `${CLUBS};SV Süd;;;;;;vorstand@sv.example;;\n;;Pia;Privat;;;;pia@post.example;;\n`;
  expect((await takeCustomers(more, { appointsAdmins: true })).counts).toMatchObject({ new: 2, changed: 1 });
  expect(await listAdmins()).toEqual(['vorstand@sv.example']);
  await takeCustomers(more, { appointsAdmins: true, updateChangedRows: true });
  expect(await listAdmins()).toEqual(['vorstand@sv.example', 'kasse@tsv.example']);
  expect((await takeCustomers(more, { appointsAdmins: true })).counts).toEqual({ new: 0, known: 4, bad: 0 });
});

test('a corrected file shows its differences, and updates them only when asked', async () => {
  const { takeCustomers, customers, take } = await buildOffice();
  await takeCustomers(CLUBS);
  await take('Objekt;Datum;Von;Bis;Verein\nGroße Halle;1.3.27;18;20;TSV Nord');
  const before = await customers();
  const file = 'Verein;Straße;Telefon;Abrechnung;Buchende Adressen\nTSV Nord e. V.;Ring 1;;keine;kim@tsv.example';
  expect((await takeCustomers(file)).rows[0]).toMatchObject({
    status: 'changed',
    differences: [
      { stored: 'Schulweg 3', inFile: 'Ring 1' },
      { stored: 'Sammelrechnung', inFile: 'Keine Rechnung' },
      { label: 'Buchende Adressen', inFile: 'kim@tsv.example' },
    ],
  });
  expect(await customers()).toEqual(before);

  await takeCustomers(file, { updateChangedRows: true });
  expect(await customers()).toEqual([
    before[0],
    {
      ...before[1],
      street: 'Ring 1',
      billing: 'none',
      bookerMails: ['kim@tsv.example'],
      members: [{ mail: 'kim@tsv.example', role: 'coach' }],
      version: 2,
    },
  ]);
});

test.each(['csv', 'excel'])(
  'the %s export is unchanged at home and comes whole into another tenant',
  async (format) => {
    const [home, away] = [await buildOffice(), await buildOffice()];
    for (const { params } of [home, away])
      await owner('PUT /api/{tenantId}/fee-groups', { params, body: { name: 'Vereine' } });
    await home.takeCustomers(CLUBS);
    await home.takeCustomers('Name;Tarifgruppe\nChor Süd;vereine');
    await home.save({ name: '=Max', phone: '+49 351 123', zipCode: '01234', internalNote: 'Zwei\nZeilen; "so"' });
    await home.save({ name: 'Bernd Schulz' });
    const exported = await (await owner.fetch(`/${format}/${home.id}/customers`)).arrayBuffer();

    const { counts, leftOut } = await home.takeCustomers(exported);
    expect([counts, leftOut]).toEqual([{ new: 0, known: 5, bad: 0 }, []]);
    await away.takeCustomers(exported);
    const listFacts = async ({ customers }) =>
      (await customers()).map((customer) => ({
        ...customer,
        id: 0,
        timeCreated: 0,
        feeGroupId: Boolean(customer.feeGroupId),
      }));
    expect(await listFacts(away)).toEqual(await listFacts(home));
  },
);

test('a row never reaches the wrong customer, and a bad one stores nothing', async () => {
  const { params, takeCustomers, customers, save } = await buildOffice();
  const choir = await save({ company: 'Chor Süd' });
  const duplicate = await save({ company: 'Chor Sued 1910' });
  await owner('POST /api/{tenantId}/customers/{id}/merge', {
    params: { ...params, id: choir.id },
    body: { duplicateId: duplicate.id },
  });
  await save({ name: 'Kim Lang', mail: 'kim@eins.example' });
  await save({ name: 'Kim Lang', mail: 'kim@zwei.example' });
  const file = `Kundennummer;Name;E-Mail;Abrechnung
${choir.id};Judo-Club;;keine
${duplicate.id};Chor Sued 1910;;keine
;Kim Lang;;keine
;Kim Lang;kim@zwei.example;keine
;Kim Lang;kim@drei.example;keine
;Kim Lang;kim@drei.example;keine
;Ali;ali@;keine
;Eva;;bar`;
  const { rows } = await takeCustomers(file, { simulate: true });
  expect(rows.map(({ status, errors, warnings }) => `${status} ${errors[0]?.message ?? warnings[0] ?? ''}`)).toEqual(
    [
      /^bad .*anderen Kunden/,
      /^known .*zusammengeführt/,
      /^bad .*mehrere Kunden/,
      /^changed $/,
      /^new .*gibt es schon/,
      /^bad .*schon in Zeile 6/,
      /^bad .*ali@/,
      /^bad .*Sammelrechnung/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  const before = await customers();
  expect((await refusal(takeCustomers(file, { updateChangedRows: true }))).status).toBe(400);
  expect(await customers()).toEqual(before);
});

test('a calendar’s weekly entry is a series of the imported club, whose import then stays', async () => {
  const { takeCustomers, customers, take, bookings, undo } = await buildOffice();
  const { id } = await takeCustomers(CLUBS);
  const common = [
    'LOCATION:Große Halle\\, Schulweg 3\\, 01067 Musterstadt',
    'ORGANIZER:mailto:amt@stadt.example',
    'DURATION:PT1H',
  ];
  const file = calendar(
    event('UID:1', 'SUMMARY:TSV Nord', 'DTSTART:20270322T180000', 'RRULE:FREQ=WEEKLY;COUNT=3', ...common),
    event('UID:1', 'RECURRENCE-ID:20270329T180000', 'DTSTART:20270330T100000', ...common),
    event('UID:2', 'SUMMARY:Chor Süd', 'DTSTART:20270501T180000', ...common),
    event('UID:3', 'SUMMARY:Basar', 'DTSTART;TZID=Irgendwo:20270502T180000', ...common),
  );
  expect((await refusal(take(file))).detail).toContain('Die Zeitzone „Irgendwo“ ist unbekannt');
  await take(file, { skipBadRows: true });
  const series = (await bookings()).map(({ recurringBookingId }) => recurringBookingId);
  expect(series).toEqual([expect.any(String), series[0], series[0], null]);
  expect((await customers()).map(({ bookingCount }) => bookingCount)).toEqual([0, 1, 3]);
  expect((await refusal(undo(id))).code).toBe('import.workedOn');
});

test('the right to change only one’s own bookings is not enough', async () => {
  const { params, buildMember } = await buildOffice();
  const { api } = await buildMember({
    adminInterfaces: ['bookings'],
    manageBookings: ['create', 'readOwn', 'updateOwn'],
  });
  const body = { file: new File([CLUBS], 'kunden.csv') };
  expect(
    (await refusal(api('POST /api/{tenantId}/customers/import', { params, query: { simulate: true }, body }))).status,
  ).toBe(403);
  expect((await api.fetch(`/csv/${params.tenantId}/customers`)).status).toBe(403);
});

test("an address may stand in one cell, and a mail address behind a name, as in Outlook's contacts", async () => {
  const { takeCustomers, customers } = await buildOffice();
  await takeCustomers('Verein;Ort;Anschrift;E-Mail\nChor;;Ring 1, 01234 Musterstadt;Ott, Eva <eva@chor.example>');
  await takeCustomers(
    'Firma,Straße geschäftlich,Ort geschäftlich,Postleitzahl geschäftlich,Ort\nTSV,Weg 3,Musterstadt,01234,',
  );
  expect(await customers()).toMatchObject([
    { street: 'Ring 1', zipCode: '01234', hasBillingAddress: true, mail: 'eva@chor.example' },
    { street: 'Weg 3', location: 'Musterstadt', hasBillingAddress: true },
  ]);
});
