import type { Knex } from 'knex';
import { selectRemainingPk } from '#backend/people/customers/queries.ts';
import { customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import { anyMatches, patternsOf } from '#backend/platform/db/contains.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { ListSource } from '#backend/platform/http/paging.ts';
import { billingAddressColumns, type Customer } from '#common/api/people/customers.ts';
import { findPhoneNumbers } from '#common/domain/phone-numbers.ts';
import { presentCustomers } from './presenter.ts';

const PHONE_DIGITS = "REGEXP_REPLACE(phone, '[^0-9]', '')";

function whereMatches(db: TenantDb, rows: Knex.QueryBuilder, pattern: string): void {
  const pk = /^%(?:k-?)?(\d{1,15})%$/i.exec(pattern)?.[1];
  rows.where((either) => {
    either.where(anyMatches(db.knex, [...billingAddressColumns, 'debtorNumber'], pattern));
    if (pk) either.orWhereIn('pk', selectRemainingPk(db, Number(pk)));
  });
}

export function customerList(db: TenantDb, search = ''): ListSource<CustomerRow, Customer> {
  const rows = db.from(customersTable).where({ isListed: 1 });
  const phoneNumbers = findPhoneNumbers(search);
  for (const pattern of patternsOf(search)) {
    // Each word of a phone number is also satisfied by the whole number in any spelling.
    const phone = phoneNumbers.find(({ text }) => patternsOf(text).includes(pattern));
    rows.where((either) => {
      whereMatches(db, either, pattern);
      if (phone) either.orWhereRaw(`${PHONE_DIGITS} LIKE ?`, [`%${phone.digits}%`]);
    });
  }
  return { rows, orderBy: ['sortName', 'pk'], present: (customers) => presentCustomers(db, customers) };
}
