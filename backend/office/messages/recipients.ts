/** Who a message goes to. */

import { chunk, difference, partition, sumBy, uniq } from 'es-toolkit';
import { periodOf } from '#backend/booking/basket.ts';
import { outlinesOf, type BookingOutline } from '#backend/booking/bookings/outlines.ts';
import { sortIntoMailings, type Mailing } from '#backend/booking/records/mailings.ts';
import { normalizeBookingNumber } from '#backend/booking/records/number.ts';
import { isVouchedFor } from '#backend/booking/records/proof.ts';
import { describeItems } from '#backend/booking/records/record.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { seriesTable } from '#backend/booking/series/tables.ts';
import { catalogueOf, getBookable } from '#backend/offers/bookables/catalogue.ts';
import { occupancyUnder } from '#backend/offers/occupancy/blocks.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { MOST_RECIPIENTS, type Audience, type Recipient } from '#common/api/office/messages.ts';
import { defined } from '#common/defined.ts';
import { isPlace } from '#common/domain/bookable-defaults.ts';
import { occupyingStates } from '#common/domain/booking-state.ts';
import { formatNumber } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { compareTexts } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';

export interface RecipientRecord extends Recipient {
  customerPks: number[];
  /** The booking that its mail is filed with. */
  bookingPk?: number;
}

/** One address at one customer. */
interface Party extends RecipientRecord {
  customerPk: number;
  isVouched: boolean;
}

const MOST_BOOKINGS = 100_000;
const MOST_DATES = 10;
const BATCH_SIZE = 2000;

const COLUMNS = [
  'pk',
  'id',
  'timeBegin',
  'timeEnd',
  'customerPk',
  'name',
  'company',
  'mail',
  'phone',
  'isUnproved',
  'isProved',
  'assignedUserPk',
  'ownerPk',
  'isErased',
  'holdUntil',
] as const;

type Outline = BookingOutline<(typeof COLUMNS)[number]>;

function assertAllFound(field: keyof Audience, noun: string, asked: readonly string[], found: readonly string[]): void {
  const [unknown] = difference(asked, found);
  if (unknown) throw fieldProblem(field, `${noun} ${unknown} existiert nicht.`, 'request.notFound');
}

async function findSelected(db: TenantDb, { bookingIds = [] }: Audience): Promise<number[]> {
  const ids = bookingIds.map(normalizeBookingNumber);
  const rows = await db.from(bookingsTable).whereIn('id', ids).orderBy('timeBegin').select('pk', 'id');
  assertAllFound(
    'bookingIds',
    'Die Buchung',
    ids,
    rows.map(({ id }) => id),
  );
  return rows.map(({ pk }) => pk);
}

async function findSeriesDates(db: TenantDb, { recurringBookingIds = [] }: Audience): Promise<number[]> {
  const ids = recurringBookingIds.map(normalizeBookingNumber);
  assertAllFound('recurringBookingIds', 'Die Serie', ids, await db.from(seriesTable).whereIn('id', ids).pluck('id'));
  return db
    .from(bookingsTable)
    .whereIn('recurringBookingId', ids)
    .whereIn('state', occupyingStates)
    .where('timeEnd', '>', Date.now())
    .orderBy('timeBegin')
    .limit(MOST_BOOKINGS + 1)
    .pluck('pk');
}

async function findRoomUses(db: TenantDb, audience: Audience): Promise<number[]> {
  const { bookableIds = [] } = audience;
  const period = periodOf([], audience);
  if (!period) {
    if (bookableIds.length > 0) throw fieldProblem('timeBegin', 'Bitte geben Sie zu den Räumen einen Zeitraum an.');
    return [];
  }
  const catalogue = await catalogueOf(db);
  const named = bookableIds.map((id) => getBookable(catalogue, id, 'bookableIds'));
  const rooms = named.length > 0 ? named : [...catalogue.bookables.values()].filter(isPlace);
  const pks = await occupancyUnder(
    db,
    catalogue,
    rooms.map(({ id }) => id),
    period,
  )
    .whereNotNull('bookingPk')
    .orderBy('timeBegin')
    .limit(MOST_BOOKINGS + 1)
    .pluck('bookingPk');
  return pks.filter((pk) => pk !== null);
}

const readCustomers = (db: TenantDb, pks: readonly number[]): Promise<CustomerRow[]> =>
  db.from(customersTable).whereIn('pk', uniq(pks)).where({ isListed: 1 });

const tooMany = (what: string): Error =>
  fieldProblem('timeEnd', `Es sind mehr als ${what} betroffen. Bitte grenzen Sie die Auswahl ein.`);

function joinParties({ to, alsoTo, name, items: parties }: Mailing<Party>): RecipientRecord {
  const dates = parties.flatMap((party) => party.dates).toSorted((a, b) => (a.timeBegin ?? 0) - (b.timeBegin ?? 0));
  return {
    mail: to,
    alsoTo,
    obstacle: null,
    name,
    phone: defined(parties[0]).phone,
    titles: uniq(parties.flatMap(({ titles }) => titles)),
    customerPks: uniq(parties.map(({ customerPk }) => customerPk)),
    bookingPk: parties.find(({ bookingPk }) => bookingPk)?.bookingPk,
    dateCount: sumBy(parties, ({ dateCount }) => dateCount),
    dates: dates.slice(0, MOST_DATES),
  };
}

/** Those who cannot be reached come first. An erased person is nobody's recipient. */
export async function findRecipients(db: TenantDb, audience: Audience): Promise<RecipientRecord[]> {
  const recipients = new Map<string, Party>();
  function add(
    party: Pick<Outline, 'customerPk' | 'name' | 'company' | 'mail' | 'phone'>,
    { isVouched = true, isUnproved = false } = {},
  ): Party {
    const { customerPk, name, mail, phone } = party;
    const obstacle = isUnproved ? 'unproved' : mail ? null : 'noMail';
    const key = `${obstacle} ${mail} ${customerPk}`;
    const recipient = recipients.get(key) ?? {
      mail,
      alsoTo: [],
      customerPk,
      isVouched,
      obstacle,
      name,
      phone,
      titles: [],
      customerPks: [customerPk],
      dateCount: 0,
      dates: [],
    };
    if (!recipient.titles.includes(bookerNameOf(party))) recipient.titles.push(bookerNameOf(party));
    recipient.isVouched ||= isVouched;
    if (recipients.set(key, recipient).size > MOST_RECIPIENTS)
      throw tooMany(`${formatNumber(MOST_RECIPIENTS)} Adressen`);
    return recipient;
  }

  const found = [
    await findSelected(db, audience),
    await findSeriesDates(db, audience),
    await findRoomUses(db, audience),
  ];
  if (found.some(({ length }) => length > MOST_BOOKINGS)) throw tooMany(`${formatNumber(MOST_BOOKINGS)} Buchungen`);
  for (const pks of chunk(uniq(found.flat()), BATCH_SIZE)) {
    const bookings = (await outlinesOf(db, pks, COLUMNS)).filter(({ isErased }) => !isErased);
    const lackingMail = bookings.filter(({ mail }) => !mail).map(({ customerPk }) => customerPk);
    const customers = new Map((await readCustomers(db, lackingMail)).map((customer) => [customer.pk, customer]));
    for (const booking of bookings) {
      const { pk, id, timeBegin, timeEnd, customerPk, mail, isUnproved, holdUntil } = booking;
      const customer = mail ? undefined : customers.get(customerPk);
      // Until its link is used or its payment has come, a guest's address may be a stranger's.
      const recipient = add(customer?.mail ? { ...customer, customerPk } : booking, {
        isVouched: isVouchedFor({ ...booking, isProved: Boolean(booking.isProved) }),
        isUnproved: Boolean(isUnproved) || holdUntil !== null,
      });
      recipient.bookingPk ??= pk;
      if (++recipient.dateCount <= MOST_DATES)
        recipient.dates.push({ id, timeBegin, timeEnd, title: describeItems(booking) });
    }
  }

  const { customerIds = [] } = audience;
  const customers = await readCustomers(db, customerIds.map(customerPkOf));
  assertAllFound(
    'customerIds',
    'Der Kunde',
    customerIds,
    customers.map(({ pk }) => customerIdOf(pk)),
  );
  for (const customer of customers) if (!customer.isErased) add({ ...customer, customerPk: customer.pk });

  const [unreached, reached] = partition([...recipients.values()], ({ obstacle }) => obstacle !== null);
  const mailings = await sortIntoMailings(db, reached, (party) => party);
  return [...unreached, ...mailings.map(joinParties)].toSorted(
    (a, b) => Number(!a.obstacle) - Number(!b.obstacle) || compareTexts(a.titles.join(), b.titles.join()),
  );
}
