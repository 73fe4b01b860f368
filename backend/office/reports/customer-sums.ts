/** Adds up by customer in flat arrays. With a map of objects, most of a report's time goes into waiting for memory. */

import { customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { measures, type Sums } from './lines.ts';

type Grouped = Pick<CustomerRow, 'pk' | 'company' | 'feeGroupId'>;

/** The customers that are a club or have a fee group. All others count alike, and share the place 0. */
export interface Customers {
  grouped: (Grouped | undefined)[];
  /** By a customer's key, the index in `grouped`. */
  places: Uint32Array;
}

export async function readCustomers(db: TenantDb): Promise<Customers> {
  const rows = await db
    .from(customersTable)
    .where((either) => void either.whereNot({ company: '' }).orWhereNotNull('feeGroupId'))
    .select('pk', 'company', 'feeGroupId');
  const places = new Uint32Array(rows.reduce((most, { pk }) => Math.max(most, pk), 0) + 1);
  for (const [index, { pk }] of rows.entries()) places[pk] = index + 1;
  return { grouped: [undefined, ...rows], places };
}

export class CustomerSums {
  /** By the fee group that the lines name, if any. Each place has its `measures` side by side. */
  readonly #tables = new Map<string | null, Float64Array>();
  readonly #customers: Customers;

  constructor(customers: Customers) {
    this.#customers = customers;
  }

  add(customerPk: number, feeGroupId: string | null, sums: Sums): void {
    const { grouped, places } = this.#customers;
    let table = this.#tables.get(feeGroupId);
    if (!table) this.#tables.set(feeGroupId, (table = new Float64Array(grouped.length * measures.length)));
    const at = (places[customerPk] ?? 0) * measures.length;
    table[at] = (table[at] ?? 0) + sums.minutes;
    table[at + 1] = (table[at + 1] ?? 0) + sums.returnedMinutes;
    table[at + 2] = (table[at + 2] ?? 0) + sums.returnedTimes;
    table[at + 3] = (table[at + 3] ?? 0) + sums.incomeCents;
    table[at + 4] = (table[at + 4] ?? 0) + sums.waivedCents;
    table[at + 5] = (table[at + 5] ?? 0) + sums.unservedWishes;
  }

  /** What `FEE_GROUP_KEY` and `CLUB_KEY` say for the lists behind the figures. */
  *list(): Generator<{ feeGroupKey: string; club: Grouped | undefined; sums: Sums }> {
    for (const [feeGroupId, table] of this.#tables)
      for (const [place, customer] of this.#customers.grouped.entries()) {
        const read = (offset: number): number => table[place * measures.length + offset] ?? 0;
        if (measures.every((_, offset) => read(offset) === 0)) continue;
        yield {
          feeGroupKey: feeGroupId ?? customer?.feeGroupId ?? '',
          club: customer?.company ? customer : undefined,
          sums: {
            minutes: read(0),
            returnedMinutes: read(1),
            returnedTimes: read(2),
            incomeCents: read(3),
            waivedCents: read(4),
            unservedWishes: read(5),
          },
        };
      }
  }
}
