/** Whose a booking is: it joins a customer that its account or address books for, unless it names another company. */

import { group as groupBy } from 'd3-array';
import { pick, uniq } from 'es-toolkit';
import type { Person } from '#backend/platform/actors.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { retryIfGone, retryIfTaken } from '#backend/platform/db/errors.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { defined } from '#common/defined.ts';
import { fullNameOf } from '#common/domain/names.ts';
import { foldedWordsOf } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import {
  customerKeysTable,
  customerPkOf,
  customerRowOf,
  customersTable,
  mailKeyOf,
  userKeyOf,
  type CustomerKeyRow,
  type CustomerRow,
} from './tables.ts';

type LookupKey = CustomerKeyRow['lookupKey'];

export interface Booker {
  contact: Contact;
  account: Person | null;
  /** What a signed-in visitor has chosen: one of their customers, or null for themselves. */
  customerId?: string | null;
}

/** A customer with one key that leads to it. One that has yet to be stored has the `pk` 0. */
interface Match {
  keyPk: number;
  lookupKey: LookupKey;
  companyKey: string | null;
  customer: CustomerRow;
}

/** Equal for "TSV", "T.S.V." and "TSV e. V.", and empty for no company. */
function makeCompanyKey(company: string): string {
  const letters = foldedWordsOf(company)
    .join(' ')
    .replace(/ e ?v$/, '')
    .replaceAll(' ', '');
  return letters && digestOf(letters);
}

export const accountKeys = ({ pk, user }: Person): LookupKey[] => [userKeyOf(pk), mailKeyOf(user.id)];

/** A user is matched by their account's address, so that typing someone else's never ties them to that customer. */
function listLookupKeys({ contact: { mail }, account }: Booker): LookupKey[] {
  if (account) return accountKeys(account);
  return mail ? [mailKeyOf(mail)] : [];
}

export async function findMatches(db: TenantDb, keys: readonly LookupKey[]): Promise<Match[]> {
  if (keys.length === 0) return [];
  const rows = await db
    .from(customerKeysTable)
    .join('customers', 'customers.pk', 'customerPk')
    .whereIn('lookupKey', keys)
    .select<(CustomerRow & Omit<Match, 'customer'>)[]>('customers.*', 'lookupKey', 'companyKey', {
      keyPk: 'customer_keys.pk',
    });
  return rows
    .map(({ keyPk, lookupKey, companyKey, ...customer }) => ({ keyPk, lookupKey, companyKey, customer }))
    .toSorted((a, b) => a.customer.pk - b.customer.pk);
}

/** The contact is another person than the account's holder, such as a neighbour or a club that a clerk books for. */
export function isBookedForAnother({ mail, name }: Pick<Contact, 'mail' | 'name'>, { user }: Person): boolean {
  const given = foldedWordsOf(name);
  const isNamed = (part: string): boolean => foldedWordsOf(part).some((word) => given.includes(word));
  return mail !== user.id && ![user.firstName, user.lastName].every(isNamed);
}

/** The customer is the account's holder, and not a club that staff have entered by its name alone. */
export const isPersonalCustomer = (customer: CustomerRow, account: Person): boolean =>
  !customer.company &&
  !isBookedForAnother({ name: customer.name, mail: customer.isMaintained ? '' : customer.mail }, account);

/** The account's own bookings will find this customer, so it must not be made of another person's details. */
function chooseBillingContact({ contact, account }: Booker): Contact {
  if (!account || contact.company || !isBookedForAnother(contact, account)) return contact;
  const { user } = account;
  const { id: mail, address: street, city: location } = user;
  return { ...contact, ...pick(user, ['phone', 'zipCode']), name: fullNameOf(user) || mail, mail, street, location };
}

function pickMatch(matches: readonly Match[], { contact, account, customerId }: Booker): Match | undefined {
  if (customerId) {
    const chosen = matches.find(({ customer }) => customer.pk === customerPkOf(customerId));
    if (chosen) return chosen;
    throw fieldProblem(
      'customerId',
      'Für diesen Kunden können Sie nicht buchen. Bitte wählen Sie neu.',
      'request.notFound',
    );
  }
  const named = makeCompanyKey(contact.company);
  if (named) {
    // Staff sometimes enter a club by its name alone.
    const isCalledSo = ({ customer }: Match): boolean => makeCompanyKey(customer.company || customer.name) === named;
    return matches.find(isCalledSo) ?? matches.find(({ companyKey }) => companyKey === named);
  }
  const personal = matches.find(({ customer }) =>
    account ? isPersonalCustomer(customer, account) : !customer.company && customer.mail === contact.mail,
  );
  if (personal || (account && customerId === null)) return personal;
  // Between two clubs nothing decides, and a wrong guess would bill the other one.
  const isOneClub = uniq(matches.map(({ customer }) => customer.pk || customer)).length === 1;
  return isOneClub ? matches[0] : matches.find(({ companyKey }) => companyKey === '');
}

/** Answers a function that gives the stored customer whom one of the bookers would join, if any. It changes nothing. */
export async function loadCustomerFinder(
  db: TenantDb,
  bookers: readonly Booker[],
): Promise<(booker: Booker) => CustomerRow | undefined> {
  const known = groupBy(await findMatches(db, uniq(bookers.flatMap(listLookupKeys))), ({ lookupKey }) => lookupKey);
  return (booker) =>
    pickMatch(
      listLookupKeys(booker).flatMap((key) => known.get(key) ?? []),
      booker,
    )?.customer;
}

export const findCustomers = async (db: TenantDb, bookers: readonly Booker[]): Promise<(CustomerRow | undefined)[]> =>
  bookers.map(await loadCustomerFinder(db, bookers));

export const findCustomer = async (db: TenantDb, booker: Booker): Promise<CustomerRow | undefined> =>
  (await findCustomers(db, [booker]))[0];

const identify = ({ mail, name, company }: CustomerRow): string => JSON.stringify([mail, name, company]);

/** Gives each its `pk`. The keys of one insert need not be consecutive, so several are read back. */
export async function insertCustomers(db: TenantDb, customers: readonly CustomerRow[]): Promise<void> {
  const [first] = customers;
  if (!first) return;
  const rows = customers.map(({ pk: _pk, ...row }) => row);
  first.pk = await db.insert(customersTable, rows);
  if (customers.length === 1) return;
  const stored = await db
    .from(customersTable)
    .where('pk', '>=', first.pk)
    .where(pick(first, ['timeCreated']))
    .orderBy('pk');
  const alike = groupBy(stored, identify);
  for (const customer of customers) customer.pk = defined(alike.get(identify(customer))?.shift()).pk;
}

async function insertKeys(db: TenantDb, added: readonly Match[], known: readonly Match[]): Promise<void> {
  // A person's first customer may have become a club since. Their new one takes over its place.
  const replaced = known.filter((old) =>
    added.some(
      ({ lookupKey, companyKey }) => companyKey === '' && old.companyKey === '' && old.lookupKey === lookupKey,
    ),
  );
  const replacedPks = replaced.map(({ keyPk }) => keyPk);
  if (replaced.length > 0) await db.from(customerKeysTable).whereIn('pk', replacedPks).update({ companyKey: null });
  const rows = added.map(({ lookupKey, companyKey, customer }): NewRow<CustomerKeyRow> => ({
    lookupKey,
    companyKey,
    customerPk: customer.pk,
  }));
  // Another booking by the same new customer may be quicker, and so may a merge.
  await db.insert(customerKeysTable, rows).catch(retryIfTaken).catch(retryIfGone);
}

/** Finds or makes the customer of each booker, in a few queries however many they are. It never changes a customer. */
export async function matchCustomers(db: TenantDb, bookers: readonly Booker[]): Promise<CustomerRow[]> {
  const known = await findMatches(db, uniq(bookers.flatMap(listLookupKeys)));
  const matchesByKey = groupBy(known, ({ lookupKey }) => lookupKey);
  const added: Match[] = [];
  const timeCreated = Date.now();

  const customers = bookers.map((booker) => {
    const keys = listLookupKeys(booker);
    const matches = keys.flatMap((key) => matchesByKey.get(key) ?? []);
    const found = pickMatch(matches, booker)?.customer;
    const customer = found ?? {
      ...customerRowOf(chooseBillingContact(booker), timeCreated),
      pk: 0,
      tenantId: db.tenantId,
    };
    for (const lookupKey of keys) {
      const ofKey = matchesByKey.get(lookupKey) ?? [];
      if (found && ofKey.some((match) => match.customer.pk === found.pk)) continue;
      const match = {
        keyPk: 0,
        lookupKey,
        companyKey: found ? null : makeCompanyKey(booker.contact.company),
        customer,
      };
      matchesByKey.set(lookupKey, [...ofKey, match]);
      added.push(match);
    }
    return customer;
  });
  await insertCustomers(db, uniq(customers.filter(({ pk }) => pk === 0)));
  await insertKeys(db, added, known);
  return customers;
}

export const matchCustomer = async (db: TenantDb, booker: Booker): Promise<CustomerRow> =>
  defined((await matchCustomers(db, [booker]))[0]);

export const customerPkFor = async (db: TenantDb, contact: Contact, account: Person | null): Promise<number> =>
  (await matchCustomer(db, { contact, account })).pk;
