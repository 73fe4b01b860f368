import type { Knex } from 'knex';
import { anyMatches, patternsOf } from '#backend/db/contains.ts';
import type { TenantDb } from '#backend/db/db.ts';
import type { ListSource } from '#backend/http/paging.ts';
import { billingAddressColumns, type Customer } from '#common/api/customers.ts';
import { unique } from '#common/collections.ts';
import { fold } from '#common/domain/words.ts';
import { presentCustomers } from './presenter.ts';
import { customersTable, type CustomerRow } from './tables.ts';

const UMLAUTS: Record<string, string> = { ae: 'ä', oe: 'ö', ue: 'ü', ss: 'ß' };

/** `LIKE` compares letter by letter, so "Mueller" and "Müller" are each looked for. */
const spellingsOf = (pattern: string): string[] =>
  unique([pattern, fold(pattern), fold(pattern).replace(/[aou]e|ss/g, (pair) => UMLAUTS[pair] ?? pair)]);

function whereMatches(db: TenantDb, rows: Knex.QueryBuilder, pattern: string): void {
  const pk = /^%(?:k-?)?(\d{1,15})%$/i.exec(pattern)?.[1];
  rows.where((either) => {
    for (const spelling of spellingsOf(pattern)) either.orWhere(anyMatches(db.knex, billingAddressColumns, spelling));
    if (pk) either.orWhere({ pk: Number(pk) });
  });
}

export function customerList(db: TenantDb, search = ''): ListSource<CustomerRow, Customer> {
  const rows = db.from(customersTable);
  for (const pattern of patternsOf(search)) whereMatches(db, rows, pattern);
  return { rows, orderBy: ['sortName', 'pk'], present: (customers) => presentCustomers(db, customers) };
}
