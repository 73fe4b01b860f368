import { addDays, HOUR_MS, instantAt, localDateOf } from '#common/domain/time.ts';
import { day, period } from '#test/support/api.ts';

const params = { tenantId: 'sportamt' };
const today = localDateOf(Date.now());

const contact = (name, more = {}) => ({
  name,
  mail: `${name.toLowerCase().replace(' ', '.')}@post.example`,
  street: 'Probeweg 1',
  zipCode: '01234',
  location: 'Musterstadt',
  ...more,
});

/** What makes accounts hard, done through the API. Answers the numbers of the bookings, by what happened to them. */
export async function addMessyHistory(api) {
  const offers = await api('GET /api/{tenantId}/bookables', { params });
  const third = offers.find(({ title }) => title === 'Hallendrittel A');
  const save = (body) => api('PUT /api/{tenantId}/bookings', { params, body });
  let days = 0;
  /** Four hours for 48 €, on invoice, each on a day of its own. */
  const book = (name, more = {}) =>
    save({
      bookableItems: [{ bookableId: third.id, amount: 1 }],
      ...period('10:00', '14:00', days++),
      ...contact(name),
      isCommitted: true,
      paymentProvider: 'invoice',
      ...more,
    });
  const pay = (bookings, amountEur, more = {}) =>
    api('POST /api/{tenantId}/ledger', {
      params,
      body: { bookingIds: [bookings].flat().map(({ id }) => id), amountEur, date: today, method: 'TRANSFER', ...more },
    });
  const cancel = ({ id }) =>
    api('POST /api/{tenantId}/bookings/{id}/reject', { params: { ...params, id }, body: { reason: 'Fällt aus.' } });
  const list = (query) => api('GET /api/{tenantId}/bookings', { params, query });

  const partPaid = await book('Tilda Teil');
  await pay(partPaid, 10, { date: addDays(today, -2), reference: 'Kontoauszug 50' });
  await pay(partPaid, 15.5, { method: 'CASH' });

  const overpaid = await book('Udo Ueber');
  await pay(overpaid, 60, { allowsOverpayment: true });

  const overpaidAndRefunded = await book('Rita Retour');
  await pay(overpaidAndRefunded, 50, { allowsOverpayment: true });
  await pay(overpaidAndRefunded, 2, { isRefund: true });

  const paidAndCancelled = await book('Sven Storno');
  await pay(paidAndCancelled, 48);
  await cancel(paidAndCancelled);

  const cancelledAndPartRefunded = await book('Erna Erstattung');
  await pay(cancelledAndPartRefunded, 48);
  await cancel(cancelledAndPartRefunded);
  await pay(cancelledAndPartRefunded, 30, { isRefund: true, method: 'CASH' });

  const shortened = await book('Kurt Kurz');
  await pay(shortened, 48);
  await save({ id: shortened.id, timeEnd: shortened.timeEnd - 1.5 * HOUR_MS });

  const passedOn = await book('Gerd Geber');
  await pay(passedOn, 20);
  const taker = await api('PUT /api/{tenantId}/customers', { params, body: contact('Nele Nehmer') });
  await save({ id: passedOn.id, customerId: taker.id, ...contact('Nele Nehmer') });
  await pay(passedOn, 8);

  const paymentReversed = await book('Ines Irrtum');
  await save({ id: paymentReversed.id, isPayed: true, paymentMethod: 'CASH' });
  await save({ id: paymentReversed.id, isPayed: false });

  const paidRequest = await book('Anton Anfrage', { isCommitted: false });
  await pay(paidRequest, 48);

  const mergedInto = await book('Doris Doppel');
  const merged = await book('Doris Doppel', { mail: 'd.doppel@verein.example' });
  await pay(merged, 18);
  await api('POST /api/{tenantId}/customers/{id}/merge', {
    params: { ...params, id: mergedInto.customerId },
    body: { duplicateId: merged.customerId },
  });

  const longAgo = addDays(today, -200);
  const erased = await book('Vera Vergessen', {
    timeBegin: instantAt(longAgo, '10:00'),
    timeEnd: instantAt(longAgo, '14:00'),
  });
  await pay(erased, 48);
  await api('POST /api/{tenantId}/privacy/erase', { params, body: { person: erased.mail } });

  const sheet = [
    'Objekt;Datum;Von;Bis;Name;E-Mail;Preis;Bezahlt',
    `Hallendrittel B;${day(0)};10:00;12:00;Ilse Import;ilse.import@post.example;17,50;ja`,
    `Hallendrittel B;${day(1)};10:00;12:00;Ilse Import;ilse.import@post.example;17,50;nein`,
  ].join('\n');
  await api('POST /api/{tenantId}/bookings/import', { params, body: { file: new File([sheet], 'Altbestand.csv') } });
  const imported = await list({ search: 'Ilse Import', sort: 'timeBegin' });

  const { recurringBookingId } = await book('Sam Sammel', {
    ...period('15:00', '17:00'),
    company: 'Turnverein Sammelhausen',
    recurringBooking: { repeatUnit: 'week', repeatUntil: day(21) },
  });
  const collective = await list({ recurringBookingId, sort: 'timeBegin' });
  await api('POST /api/{tenantId}/documents/collective', { params, body: { recurringBookingId } });
  await pay(collective, 60);
  await cancel(collective[1]);

  const singles = {
    partPaid,
    overpaid,
    overpaidAndRefunded,
    paidAndCancelled,
    cancelledAndPartRefunded,
    shortened,
    passedOn,
    paymentReversed,
    paidRequest,
    mergedInto,
    merged,
    erased,
  };
  return Object.fromEntries(
    Object.entries({ ...singles, imported, collective }).map(([name, bookings]) => [
      name,
      [bookings].flat().map(({ id }) => id),
    ]),
  );
}
