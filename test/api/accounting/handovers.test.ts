import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { formatDate } from '#common/domain/format.ts';
import { addDays, instantAt, localDateOf } from '#common/domain/time.ts';
import { buildTreasury, centsIn } from '#test/support/accounting.ts';
import { period, refusal } from '#test/support/api.ts';
import { postalAddress, weekly } from '#test/support/billing.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const server = await startTestServer({}, { mailsOnDemand: true });
const { owner, knex } = server;

const today = localDateOf(Date.now());
const readCsv = (text) => parse(text, { delimiter: ';', columns: true, bom: true });
const outline = (rows) => rows.map((row) => [row.Kassenzeichen, row.Vorgang, row.Betrag].join(' '));

async function buildOffice(settings = { cashReferencePattern: 'KZ-{NNNN}' }) {
  const office = await buildTreasury(server, { settings });
  const { params } = office;
  const download = async (path) => Buffer.from(await (await owner.fetch(`/api/${office.id}/${path}`)).arrayBuffer());
  return {
    ...office,
    download,
    configure: (body) => owner('PUT /api/{tenantId}/handover-settings', { params, body }),
    preview: () => owner('GET /api/{tenantId}/handovers/preview', { params }),
    handOver: async () => readCsv(await download(`handovers/${(await office.post('handovers', {})).id}/file`)),
    report: (rows, { query = {}, header = 'Kassenzeichen;Betrag;Buchungstag', ...fields } = {}) =>
      owner('POST /api/{tenantId}/treasury-payments', {
        params,
        query,
        body: { ...fields, file: new File([[header, ...rows].join('\r\n')], 'ist.csv') },
      }),
    /** Moves all that has been billed so far to that day. */
    async backdate(day) {
      await knex('documents')
        .where(params)
        .update({ timeIssued: instantAt(day, '12:00') });
      await knex('charges')
        .where(params)
        .update({ timePosted: instantAt(day, '12:00') });
    },
  };
}

describe('a batch', () => {
  test('takes each claim and correction once, stays as it is, and its cover sheet has its sums', async () => {
    const office = await buildOffice();
    const club = await office.buildClub('=Turnverein', { ...postalAddress, debtorNumber: '10042' });
    const booking = await office.book(office.hall, { customerId: club.id });
    await office.post('charges', {
      customerId: club.id,
      kind: 'extra',
      text: 'Licht',
      amountEur: 5,
      budgetAccount: '4240.9',
    });
    await office.book(office.hall, weekly(2));
    const stale = await office.preview();
    expect(stale).toMatchObject({ totalEur: 28.8, hasMore: false });
    const unpaid = await office.book(office.hall);
    expect((await refusal(office.post('handovers', { fingerprint: stale.fingerprint }))).code).toBe('entity.stale');

    const tries = await Promise.all(
      [1, 2, 3].map(() =>
        owner.fetch(`/api/${office.id}/handovers`, {
          method: 'POST',
          body: '{}',
          headers: { 'Content-Type': 'application/json' },
        }),
      ),
    );
    expect(tries.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409, 409]);
    const [file, cover] = [await office.download('handovers/1/file'), await office.download('handovers/1/cover')];
    const rows = readCsv(file);
    expect(outline(rows)).toEqual([
      'KZ-0001 Sollstellung 23,80',
      'KZ-0002 Sollstellung 5,00',
      'KZ-0003 Sollstellung 23,80',
    ]);
    expect(rows[0]).toMatchObject({
      Debitorennummer: '10042',
      Name: "'=Turnverein",
      PLZ: '01234',
      Steuer: '3,80',
      Fälligkeit: formatDate(addDays(today, 10)),
    });
    const text = await textOf(cover);
    for (const part of [
      '4240.4321 2 47,60 € 0,00 € 47,60 € 7,60 €',
      '4240.9 1 5,00 €',
      'Summe 3 52,60 €',
      'Sachlich und rechnerisch richtig',
      createHash('sha256').update(file).digest('hex'),
    ])
      expect(text).toContain(part);

    await office.edit(booking.id, { ...period('18:00', '21:00'), priceEur: 35.7 });
    await office.post('ledger/write-off', {
      bookingIds: [unpaid.id],
      kind: 'waiver',
      amountEur: 3.8,
      reason: 'Kulanz',
    });
    await office.collect();
    expect(outline(await office.handOver()).sort()).toEqual([
      'KZ-0001 Absetzung -23,80',
      'KZ-0001 Sollstellung 35,70',
      'KZ-0003 Erlass -3,80',
      'KZ-0004 Sollstellung 47,60',
    ]);
    await office.cancel(unpaid.id);
    expect(centsIn(await office.handOver(), 'Betrag')).toBe(-2000);
    expect((await refusal(office.handOver())).code).toBe('handover.nothingPending');

    await office.configure({ delimiter: 'tab' });
    await office.saveCustomer({ id: club.id, company: 'Anders' });
    expect([await office.download('handovers/1/file'), await office.download('handovers/1/cover')]).toEqual([
      file,
      cover,
    ]);
  });

  test('takes a claim without an invoice, and moves it if a later invoice has another Kassenzeichen', async () => {
    const office = await buildOffice();
    const club = await office.buildClub('Chor', { billing: 'none' });
    const book = () => office.book(office.hall, { customerId: club.id });
    const [kept, dropped] = [await book(), await book(), await book(), await book()];
    await office.cancel((await book()).id);
    expect((await office.preview()).lines.map(({ reference }) => reference)).toEqual([null, null, null, null]);
    expect(centsIn(await office.handOver(), 'Betrag')).toBe(4 * 2380);

    await office.post('bookings/{id}/invoice', undefined, kept.id);
    await office.cancel(dropped.id);
    await office.saveCustomer({ id: club.id, billing: 'collective' });
    await office.collect();
    expect(outline(await office.handOver()).sort()).toEqual([
      'KZ-0002 Absetzung -23,80',
      'KZ-0003 Umbuchung -23,80',
      'KZ-0004 Umbuchung -23,80',
      'KZ-0005 Umbuchung 47,60',
    ]);
  });

  test('takes a write-off and its reversal while a claim that went without an invoice waits for one', async () => {
    const office = await buildOffice();
    const club = await office.buildClub('Chor', { billing: 'none' });
    const { id } = await office.book(office.hall, { customerId: club.id });
    await office.handOver();
    await office.saveCustomer({ id: club.id, billing: 'collective' });

    const writeOff = await office.post('ledger/write-off', {
      bookingIds: [id],
      kind: 'writeOff',
      amountEur: 5,
      reason: 'Insolvenz',
    });
    expect(outline(await office.handOver())).toEqual(['KZ-0001 Niederschlagung -5,00']);
    await office.post('ledger/{id}/reverse', {}, writeOff.id);
    expect(outline(await office.handOver())).toEqual(['KZ-0001 Niederschlagung 5,00']);
  });

  test('holds one fiscal year, nothing from before the start, and has the columns that were chosen', async () => {
    const office = await buildOffice({});
    const year = Number(today.slice(0, 4));
    const early = await office.book(office.hall);
    await office.backdate(`${year - 2}-06-01`);
    const { id } = await office.book(office.hall, { name: 'Łucja Müller' });
    await knex('documents')
      .where({ ...office.params, sequence: 2 })
      .update({ timeIssued: instantAt(`${year - 1}-03-04`) });
    await office.cancel(early.id);
    await office.configure({
      startDate: `${year - 1}-01-01`,
      columns: [
        { field: 'constant', value: 'SOLL' },
        ...['reference', 'name', 'date', 'unsigned', 'side'].map((field) => ({ field })),
      ],
      hasHeader: false,
      delimiter: 'bar',
      encoding: 'windows1252',
      dateFormat: 'YYYYMMDD',
      amountFormat: 'cents',
    });
    expect(await office.preview()).toMatchObject({ year: year - 1, hasMore: true });
    await office.post('handovers', {});
    await office.post('handovers', {});
    const files = await Promise.all(
      [1, 2].map(async (n) => iconv.decode(await office.download(`handovers/${n}/file`), 'cp1252')),
    );
    expect(files[0]).toBe(`SOLL|RE-${year}-00002|Lucja Müller|${year - 1}0304|2380|S\r\n`);
    expect(files[1]).toMatch(new RegExp(`^SOLL\\|RE-${year}-00001\\|.*\\|2380\\|H\\r\\n$`));
    expect((await refusal(office.configure({ startDate: today }))).status).toBe(400);

    await office.report([`re-${year}-00002;23,80;${today}`]);
    expect((await office.read(id)).isPayed).toBe(true);
  });

  test('for DATEV names what it lacks, and never books a deposit as income', async () => {
    const office = await buildOffice({ cashReferencePattern: '51.{NNNN}' });
    const club = await office.buildClub('TV "Jahn"; e. V.', { debtorNumber: '10042' });
    const booking = await office.book(office.hall, { customerId: club.id });
    await office.post('charges', { bookingId: booking.id, kind: 'deposit', text: 'Schlüssel', amountEur: 50 });
    await office.cancel((await office.book(office.hall)).id);
    const income = { account: '8400', taxRate: 19 };
    await office.configure({ format: 'datev', accounts: [{ account: '8100' }, income] });
    expect((await refusal(office.post('handovers', {}))).detail).toMatch(
      /Beraternummer.*Sammeldebitor.*„Kaution“ zu 0 %\.$/,
    );

    const accounts = [{ account: '8100' }, income, { budgetAccount: 'Kaution', account: '1732' }];
    await office.configure({ adviserNumber: '1001', clientNumber: '7', collectiveDebtor: '10000', accounts });
    expect((await office.post('handovers', {})).fileName).toBe('EXTF_Uebergabe-1.csv');
    const text = iconv.decode(await office.download('handovers/1/file'), 'cp1252');
    const [header, names, ...records] = parse(text, { delimiter: ';', relax_column_count: true });
    expect([header, names, ...records].map(({ length }) => length)).toEqual([31, 125, 125, 125, 125, 125]);
    expect(text).toMatch(/^"EXTF";700;21;"Buchungsstapel";13;\d{17};/);
    expect([10, 11, 12, 13, 21].map((place) => header[place])).toEqual([
      '1001',
      '7',
      `${today.slice(0, 4)}0101`,
      '4',
      'EUR',
    ]);
    expect([names[36], names[116]]).toEqual(['KOST1 - Kostenstelle', 'Fälligkeit']);
    expect(records.map((record) => [0, 1, 6, 7, 10].map((place) => record[place]).join(' '))).toEqual([
      '23,80 S 10042 8400 510001',
      '50,00 S 10042 1732 510002',
      '23,80 S 10000 8400 510003',
      '23,80 H 10000 8400 510003',
    ]);
    expect(records[0][13]).toContain('TV "Jahn"; e. V.');
  });
});

test("the treasury's payments are previewed, booked once, and not beside the same money entered here", async () => {
  const office = await buildOffice();
  const bookings = [];
  for (let count = 0; count < 4; count++) bookings.push(await office.book(office.hall));
  await office.pay([bookings[2].id], 23.8);
  const day = formatDate(today);
  const rows = [
    `kz 0001;23,80;${day}`,
    `KZ-0002;10,00;${today.replaceAll('-', '')}`,
    `KZ-0002;10,00;${day}`,
    `KZ-0003;23,80;${day}`,
    `KZ-0004;30,00;${day}`,
    `KZ-0099;1,00;${day}`,
    `KZ-0001;viel;${day}`,
    `KZ-0001;1,00;${formatDate(addDays(today, 1))}`,
  ];
  const statuses = ({ lines }) => lines.map(({ status }) => status).join(' ');
  const preview = await office.report(rows, { query: { simulate: true } });
  expect(statuses(preview)).toBe('booked booked booked recorded booked unknown faulty faulty');
  expect(preview.lines[4].note).toMatch(/^6,20.€ zu viel/);
  expect(await office.csv('payments')).toHaveLength(1);
  expect((await refusal(office.report(rows.slice(1), { fingerprint: preview.fingerprint }))).code).toBe('entity.stale');

  expect(await office.report(rows, { fingerprint: preview.fingerprint })).toEqual(preview);
  const overlapping = [...rows.slice(0, 4), `KZ-0001;23,80-;${day}`, `KZ-0002;-99;${day}`];
  expect(statuses(await office.report(overlapping))).toBe('known known known known booked faulty');
  expect(centsIn(await office.csv('payments'), 'Betrag')).toBe(2380 + 2000 + 3000);
  expect(await Promise.all(bookings.map(async ({ id }) => (await office.read(id)).isPayed))).toEqual([
    false,
    false,
    true,
    true,
  ]);

  const foreign = { header: 'Ref;Wert;Tag' };
  expect(JSON.stringify(await refusal(office.report([rows[0]], foreign)))).toContain('braucht die Spalten');
  await office.configure({ referenceHeader: 'Ref', amountHeader: 'Wert', dateHeader: 'Tag' });
  expect(statuses(await office.report([rows[0]], foreign))).toBe('known');
});

test('a closed period takes no further entry, and an auditor gets the journal with all documents', async () => {
  const office = await buildOffice();
  const [lastDay, inside] = [addDays(today, -3), addDays(today, -5)];
  const close = (until) => office.post('closed-period', { until });
  const booking = await office.book(office.hall);
  await office.handOver();
  await office.book(office.hall);
  await office.backdate(inside);
  expect(JSON.stringify(await refusal(close(lastDay)))).toContain('noch nicht übergeben');
  await office.handOver();
  expect((await refusal(close(today))).status).toBe(400);
  await close(lastDay);
  expect((await refusal(close(inside))).code).toBe('period.closed');

  expect((await refusal(office.pay([booking.id], 5, { date: lastDay }))).code).toBe('period.closed');
  await office.report([`KZ-0001;23,80;${inside}`]);
  expect(await office.csv('payments')).toMatchObject([
    { 'Gezahlt am': formatDate(addDays(lastDay, 1)), Betrag: '23,80' },
  ]);

  const files = unzipSync(await office.download('auditor-export'));
  const count = (pattern) => Object.keys(files).filter((name) => pattern.test(name)).length;
  expect([/^Belege.*pdf/, /^Belege.*xml/, /^Uebergaben/].map(count)).toEqual([3, 2, 4]);
  const sums = ['Forderungen', 'Zahlungen', 'Zuordnungen'].map((name) =>
    centsIn(readCsv(strFromU8(files[`Journal/${name}.csv`])), 'Betrag'),
  );
  expect(sums).toEqual([4760, 2380, 2380]);
  const { SHA256SUMS, ...others } = files;
  const digests = Object.entries(others).map(
    ([name, bytes]) => `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`,
  );
  expect(strFromU8(SHA256SUMS)).toBe(digests.join(''));
});
