/** Who shares a mail. What concerns several people of a club goes to them together, so that the club gets one. */

import { group as groupBy } from 'd3-array';
import { chunk, pick, uniq } from 'es-toolkit';
import { bookerMailsOf } from '#backend/people/customers/booker-mails.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { greeting, type MailBlock } from '#backend/platform/mail/content.ts';
import { defined } from '#common/defined.ts';
import { isVouchedFor } from './proof.ts';
import type { BookingRecord } from './record.ts';

/** A mail server need not take more than 100 recipients at once (RFC 5321), and many take 50. */
const MOST_ADDRESSES = 50;

export interface Addressee {
  customerPk: number;
  mail: string;
  name: string;
  /** Staff or an account stand for this address being the customer's. */
  isVouched: boolean;
}

export interface Mailing<Item> {
  to: string;
  alsoTo: string[];
  /** Who is greeted. A mail to several greets nobody by name. */
  name: string;
  items: Item[];
}

export const addressBooker = (booking: BookingRecord): Addressee => ({
  customerPk: booking.customerPk,
  mail: booking.mail,
  name: booking.name,
  isVouched: isVouchedFor(booking),
});

export type Recipient = Pick<BookingRecord, 'mail' | 'name'>;

const lacksMail = ({ mail, isErased }: BookingRecord): boolean => !mail && !isErased;

/** A club's mail goes to the coaches concerned, who would stand before the door. Of a date without an address, the club itself hears. */
export async function loadRecipients(
  db: TenantDb,
  bookings: readonly BookingRecord[],
): Promise<(booking: BookingRecord) => Recipient> {
  const pks = bookings.filter(lacksMail).map(({ customerPk }) => customerPk);
  const rows = await db.from(customersTable).whereIn('pk', uniq(pks)).select('pk', 'mail', 'name');
  const customers = new Map(rows.map((customer) => [customer.pk, customer]));
  return (booking) => pick((lacksMail(booking) && customers.get(booking.customerPk)) || booking, ['mail', 'name']);
}

/**
 * For each customer, the addresses that may read each other's dates. A guest's is not among them. Neither is a
 * stranger's at a customer without a company, under which staff may have entered all who come to the counter.
 */
async function findCircles(db: TenantDb, addressees: readonly Addressee[]): Promise<Map<number, string[][]>> {
  const vouched = addressees.filter(({ isVouched }) => isVouched);
  const several = [...groupBy(vouched, ({ customerPk }) => customerPk)]
    .map(([pk, own]) => ({ pk, mails: uniq(own.map(({ mail }) => mail)).toSorted() }))
    .filter(({ mails }) => mails.length > 1);
  if (several.length === 0) return new Map();
  const pks = several.map(({ pk }) => pk);
  const clubs = new Set(await db.from(customersTable).whereIn('pk', pks).whereNot({ company: '' }).pluck('pk'));
  const members = await bookerMailsOf(db, pks);
  return new Map(
    several.map(({ pk, mails }) => {
      const circle = clubs.has(pk) ? mails : mails.filter((mail) => members.get(pk)?.includes(mail));
      return [pk, chunk(circle, MOST_ADDRESSES)];
    }),
  );
}

/** Sorts the items into mails, in their order. What goes to the same addresses is one mail, and what has no address none. */
export async function sortIntoMailings<Item>(
  db: TenantDb,
  items: readonly Item[],
  address: (item: Item) => Addressee,
): Promise<Mailing<Item>[]> {
  const addressed = items.map((item) => ({ item, ...address(item) })).filter(({ mail }) => mail);
  const circles = await findCircles(db, addressed);
  const listMails = ({ customerPk, mail }: Addressee): string[] =>
    circles.get(customerPk)?.find((circle) => circle.includes(mail)) ?? [mail];
  return [...groupBy(addressed, (one) => listMails(one).join(' ')).values()].map((own) => {
    const first = defined(own[0]);
    const alsoTo = listMails(first).filter((mail) => mail !== first.mail);
    return { to: first.mail, alsoTo, name: alsoTo.length > 0 ? '' : first.name, items: own.map(({ item }) => item) };
  });
}

export const greetAll = ({ name, alsoTo }: Pick<Mailing<unknown>, 'name' | 'alsoTo'>): MailBlock =>
  alsoTo.length > 0 ? { text: 'Guten Tag zusammen,' } : greeting(name);
