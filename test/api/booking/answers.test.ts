import { expect, test } from 'vitest';
import * as xlsx from 'xlsx';
import { dropUnusedAnswerFiles } from '#backend/booking/answers/files.ts';
import { day, period, refusal } from '#test/support/api.ts';
import { invoicing } from '#test/support/billing.ts';
import { uniqueMail } from '#test/support/factories.ts';
import { textOf } from '#test/support/pdf.ts';
import { startTestServer } from '#test/support/server.ts';

const { smtp, knex, services, owner, visitor, buildUser, buildTenant } = await startTestServer(
  {},
  { mailsOnDemand: true },
);

const PDF = '%PDF-1.4\nNachweis';
const isPdf = ({ contentType }) => contentType === 'application/pdf';
const weekly = { recurringBooking: { repeatUnit: 'week', repeatUntil: day(14) } };
const sport = { sportart: 'Judo', teilnehmerzahl: 18 };

async function buildOffice(settings) {
  const tenant = await buildTenant(settings);
  const { params } = tenant;
  const offer = { allowRecurringBooking: true, amount: 9 };
  const third = await tenant.buildBookable({ ...offer, title: 'Drittel' });
  const hall = await tenant.buildBookable({
    ...offer,
    relatedBookableIds: [third.id],
    priceCategories: [{ priceEur: 10 }],
  });
  const saveQuestions = (body, as = owner) => as('PUT /api/{tenantId}/questions', { params, body });
  const questionnaire = await saveQuestions({
    questions: [
      { label: 'Sportart', type: 'choice', options: ['Judo', 'Tanz'], isRequired: true, bookableIds: [hall.id] },
      { label: 'Teilnehmerzahl', type: 'number' },
      { label: 'Mit Zuschauern?', type: 'yesNo' },
      { label: 'Übungsleiter', isOnSheet: false },
      { label: 'Nachweis', type: 'file' },
      { label: 'Aktenzeichen', isInternal: true },
    ],
  });
  const at = ({ id }, more) => ({ params: { ...params, id, ...more } });
  return {
    ...tenant,
    hall,
    third,
    questionnaire,
    saveQuestions,
    at,
    read: (booking, as = owner) => as('GET /api/{tenantId}/bookings/{id}', at(booking)),
    save: (body, as = owner) => as('PUT /api/{tenantId}/bookings', { params, body }),
    upload: (questionId = 'nachweis', file = new File([PDF], 'Lizenz Quirin.pdf')) =>
      visitor('POST /api/{tenantId}/answer-files', { params, body: { questionId, file } }),
    readCsv: async (as = owner) => (await as.raw('GET /csv/{tenantId}/bookings', { params })).text(),
  };
}

test("a checkout asks a part its hall's questions, and the answers reach mail, search, export and sheet", async () => {
  const { third, buildBookable, checkOut, save, readCsv, params, at } = await buildOffice();
  const idsAt = async (offer) =>
    (await visitor('GET /api/{tenantId}/bookables/public/{id}', at(offer))).questions.map(({ id }) => id);
  expect(await idsAt(third)).toEqual(['sportart', 'teilnehmerzahl', 'mit_zuschauern', 'uebungsleiter', 'nachweis']);
  expect(await idsAt(await buildBookable())).not.toContain('sportart');
  expect(await idsAt(await buildBookable({ type: 'resource' }))).toEqual([]);

  const refuse = async (answers) => (await refusal(checkOut(third, { answers }))).errors;
  expect(await refuse({ sportart: ' ' })).toEqual({ 'answers.sportart': 'Pflichtfeld' });
  const wrong = { sportart: 'Golf', teilnehmerzahl: 'viele', mit_zuschauern: 3, uebungsleiter: {}, aktenzeichen: 'A' };
  expect(Object.keys(await refuse(wrong))).toEqual(Object.keys(wrong).map((id) => `answers.${id}`));

  const answers = { uebungsleiter: '=Quirin', mit_zuschauern: false, teilnehmerzahl: '12,5', sportart: 'Judo' };
  const booking = await checkOut(third, { answers });
  expect(booking.shownAnswers.map(({ text }) => text)).toEqual(['Judo', '12,5', 'Nein', '=Quirin']);
  const mail = await smtp.waitFor(({ recipients }) => recipients.includes(booking.mail));
  expect(mail.text).toContain('Sportart: Judo\nTeilnehmerzahl: 12,5\nMit Zuschauern?: Nein');

  await save({ id: booking.id, answers: { aktenzeichen: '52-7' } });
  expect(await readCsv()).toMatch(/;Sportart;Teilnehmerzahl;.*;Aktenzeichen\r\n.*;Judo;12,5;Nein;'=Quirin;;52-7\r\n/);
  const { Sheets } = xlsx.read(await (await owner.raw('GET /excel/{tenantId}/bookings', { params })).arrayBuffer());
  expect(xlsx.utils.sheet_to_json(Object.values(Sheets)[0])).toMatchObject([
    { Sportart: 'Judo', Teilnehmerzahl: 12.5, 'Mit Zuschauern?': 'Nein', Übungsleiter: '=Quirin' },
  ]);
  expect(await owner('GET /api/{tenantId}/bookings', { params, query: { search: 'judo' } })).toHaveLength(1);
  const [{ entries }] = await owner('GET /api/{tenantId}/caretaker-sheet', { params, query: { startDate: day() } });
  expect(entries[0].note).toContain(
    'Sportart: Judo · Teilnehmerzahl: 12,5 · Mit Zuschauern?: Nein · Aktenzeichen: 52-7',
  );
});

test('a booker never learns or changes an internal answer, also not as a member', async () => {
  const { hall, buildMember, checkOut, read, save, readCsv, at } = await buildOffice();
  const member = await buildMember({ manageBookings: ['readOwn', 'updateOwn'] });
  const booking = await checkOut(hall, { answers: sport, name: 'Kim Konto', mail: member.mail }, { as: member.api });
  await save({ id: booking.id, answers: { aktenzeichen: 'Geheimsache' } });
  const saved = await save({ id: booking.id, answers: { aktenzeichen: null, teilnehmerzahl: 20 } }, member.api);

  const seen = [
    saved,
    await member.api('GET /api/{tenantId}/checkout/orders/{id}', at(booking)),
    await member.api('GET /api/{tenantId}/bookings/{id}/history', at(booking)),
    await readCsv(member.api),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/Geheimsache|Aktenzeichen/);
  expect(seen[2].at(-1).changes).toEqual([{ label: 'Teilnehmerzahl', from: '18', to: '20' }]);
  expect((await read(booking)).answers).toEqual({ ...sport, teilnehmerzahl: 20, aktenzeichen: 'Geheimsache' });
});

test('the dates of a series share a file, take later answers over, and lose all with their person', async () => {
  const { hall, checkOut, upload, read, save, params, at } = await buildOffice();
  expect((await refusal(upload('sportart'))).status).toBe(404);
  expect((await refusal(upload('nachweis', new File(['Text'], 'a.pdf')))).detail).toContain('passt nicht');
  const [file, abandoned] = [await upload(), await upload()];
  const user = await buildUser();
  const answers = { ...sport, uebungsleiter: 'Quirin', nachweis: file.id };
  const { series } = await checkOut(hall, { ...weekly, answers, mail: user.mail }, { as: user.api });
  const dates = series.dates.map(({ bookingId }) => ({ id: bookingId }));

  await save({ ...dates[1], answers: { teilnehmerzahl: 25, aktenzeichen: 'Akte Quirin' } });
  const body = { questionIds: ['teilnehmerzahl'] };
  expect(await owner('POST /api/{tenantId}/bookings/{id}/series-answers', { ...at(dates[1]), body })).toEqual({
    bookings: 1,
  });
  expect([(await read(dates[0])).answers, (await read(dates[2])).answers]).toEqual([
    answers,
    { ...answers, teilnehmerzahl: 25 },
  ]);

  await save({ ...dates[0], answers: { nachweis: null } });
  await knex('answer_files').where(params).update({ timeCreated: 0 });
  await dropUnusedAnswerFiles.run(services);
  const download = await owner.raw(
    'GET /api/{tenantId}/bookings/{id}/answers/{questionId}/file',
    at(dates[2], { questionId: 'nachweis' }),
  );
  expect(await download.text()).toBe(PDF);
  const late = checkOut(hall, { answers: { ...sport, nachweis: abandoned.id } });
  expect((await refusal(late)).detail).toContain('Nachweis: Die Datei liegt nicht mehr vor');

  const copy = await owner.raw('GET /api/{tenantId}/privacy/export', { params, query: { person: user.mail } });
  expect(await copy.text()).toMatch(/Lizenz Quirin\.pdf.*Akte Quirin/s);
  await owner('POST /api/{tenantId}/bookings/bulk-reject', { params, body: { ids: dates.map(({ id }) => id) } });
  await owner('POST /api/{tenantId}/privacy/erase', { params, body: { person: user.mail } });
  const tables = ['bookings', 'history', 'outbox', 'answer_files', 'booking_words'];
  expect(JSON.stringify(await Promise.all(tables.map((name) => knex(name).where(params))))).not.toMatch(/quirin/i);
  expect(await knex('blobs').where(params)).toEqual([]);
});

test("another tenant's file answers nothing, and a tenant goes with its files", async () => {
  const [office, other] = [await buildOffice(), await buildOffice()];
  const answers = { nachweis: (await other.upload()).id };
  expect((await refusal(office.book(office.hall, { answers }))).errors).toHaveProperty(['answers.nachweis']);
  await other.book(other.hall, { answers });
  await owner('DELETE /api/tenants/{tenantId}', { params: other.params });
  expect(await knex('answer_files').where(other.params)).toEqual([]);
});

test('answers outlast their question, and the list refuses twins, an empty choice and an old version', async () => {
  const { hall, questionnaire, saveQuestions, buildMember, book, read, save } = await buildOffice();
  const booking = await book(hall, { answers: sport });
  const refuse = async (questions) => Object.keys((await refusal(saveQuestions({ questions }))).errors);
  expect(await refuse([{ label: 'Alter' }, { label: 'alter' }])).toEqual(['questions.1.label']);
  expect(await refuse([{ label: 'Alter', type: 'choice' }])).toEqual(['questions.0.options']);
  const clerk = await buildMember({ manageBookables: ['readOwn', 'updateOwn'] });
  expect((await refusal(saveQuestions(questionnaire, clerk.api))).status).toBe(403);

  expect((await saveQuestions({ questions: [{ label: 'Sportart' }] })).questions).toMatchObject([{ id: 'sportart_2' }]);
  expect((await refusal(saveQuestions(questionnaire))).code).toBe('entity.stale');
  const saved = await save({ ...(await read(booking)), ...period('10:00', '11:00') });
  expect(saved.shownAnswers).toMatchObject([{ label: 'Sportart', text: 'Judo' }, { text: '18' }]);
  expect((await save({ id: booking.id, answers: { sportart: null } })).answers).toEqual({ teilnehmerzahl: 18 });
});

test("an event's list has the questions of its tickets", async () => {
  const { saveQuestions, checkOut, params, at } = await buildOffice();
  const information = { name: 'Ball', startDate: day(), startTime: '19:00' };
  const attendees = { needsRegistration: true, maxAttendees: 50, priceCategories: [{ name: 'Karte', price: 0 }] };
  const body = { isPublic: true, information, attendees };
  const event = await owner('PUT /api/{tenantId}/events', { params, query: { withTickets: true }, body });
  await saveQuestions({ questions: [{ label: 'Essen', bookableIds: event.ticketIds }, { label: 'Sportart' }] });
  await checkOut({ id: event.ticketIds[0] }, { answers: { essen: 'vegan' } });

  const list = await owner.raw('GET /csv/{tenantId}/events/{id}/bookings', at(event));
  expect(await list.text()).toMatch(/;Plätze;Essen\r\n.*;1;vegan\r\n$/);
});

test('an invoice prints and keeps only the fields that its template names', async () => {
  const invoiceTemplate = '<p>Az. {{ felder.aktenzeichen }}, {{ felder.teilnehmerzahl }} Personen</p>{{ tabelle }}';
  const { hall, book, params } = await buildOffice({ ...invoicing, invoiceTemplate });
  const answers = { ...sport, aktenzeichen: '52-<7>' };
  const { mail } = await book(hall, { answers, mail: uniqueMail(), isCommitted: true, paymentProvider: 'invoice' });

  const { content } = await knex('documents').where(params).first();
  expect(JSON.parse(content).fields).toEqual({ aktenzeichen: '52-<7>', teilnehmerzahl: '18' });
  const { attachments } = await smtp.waitFor((one) => one.recipients.includes(mail) && one.attachments.some(isPdf));
  expect(await textOf(attachments.find(isPdf).content)).toContain('Az. 52-<7>, 18 Personen');
});
