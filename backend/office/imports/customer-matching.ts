/** Which stored customer a row of a file means: the one with its number, or else with its name. */

import { group } from 'd3-array';
import { chunk, uniq } from 'es-toolkit';
import { customerIdOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import { listSpellings, makeTitleKey } from '#backend/people/customers/titles.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import type { CustomerFields } from '#common/api/people/customers.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { BadCell } from './cells.ts';
import type { CustomerInFile } from './customer-rows.ts';

type Given = Partial<CustomerFields>;
type Telling = 'company' | 'name' | 'mail' | 'street' | 'debtorNumber';

const VALUES_PER_QUERY = 10_000;

const agree = (given: Given, stored: Given, field: Telling): boolean =>
  Boolean(given[field]) && nameKeyOf(given[field] ?? '') === nameKeyOf(stored[field] ?? '');

const disagree = (given: Given, stored: Given, field: Telling): boolean =>
  Boolean(given[field] && stored[field]) && !agree(given, stored, field);

/** Two people can have one name, so it takes a shared address or no sign of a difference. A club's name is its own. */
function couldBeSame(given: Given, stored: Given): boolean {
  if (disagree(given, stored, 'debtorNumber')) return false;
  if (given.company || stored.company || agree(given, stored, 'mail') || agree(given, stored, 'street')) return true;
  return !disagree(given, stored, 'mail') && !disagree(given, stored, 'street');
}

const describe = (customer: CustomerRow): string => `${customerIdOf(customer.pk)} „${bookerNameOf(customer)}“`;

/** The stored customers that the rows of one file can mean. */
export class KnownCustomers {
  readonly all: CustomerRow[];
  readonly #byPk: Map<number, CustomerRow>;
  readonly #byDebtorNumber: Map<string, CustomerRow[]>;
  readonly #byTitle: Map<string, CustomerRow[]>;
  /** A customer that one row names by number is not another row's by name. */
  readonly #numbered: Set<CustomerRow | undefined>;
  readonly #merged: Map<number, string>;

  private constructor(found: CustomerRow[], rows: readonly CustomerInFile[]) {
    const customers = found.filter(({ isListed }) => isListed);
    const merged = found.filter(({ mergedIntoPk }) => mergedIntoPk);
    this.all = customers;
    this.#byPk = new Map(customers.map((customer) => [customer.pk, customer]));
    this.#merged = new Map(merged.map(({ pk, mergedIntoPk }) => [pk, customerIdOf(mergedIntoPk ?? pk)]));
    this.#byDebtorNumber = group(customers, ({ debtorNumber }) => nameKeyOf(debtorNumber));
    this.#byTitle = group(
      customers.filter(({ isErased }) => !isErased),
      makeTitleKey,
    );
    this.#numbered = new Set(rows.map(({ pk }) => this.#byPk.get(pk)));
  }

  static async load(db: TenantDb, rows: readonly CustomerInFile[], isLocking: boolean): Promise<KnownCustomers> {
    const titles = (await mapInTurns(rows, ({ fields }) => uniq(listSpellings(fields)))).flat();
    const numbers = rows.flatMap(({ fields }) => fields.debtorNumber ?? []);
    const pks = rows.flatMap(({ pk }) => pk || []);
    async function select(column: string, values: readonly string[]): Promise<number[]> {
      const parts: number[][] = [];
      for (const some of chunk(values, VALUES_PER_QUERY))
        parts.push(await db.from(customersTable).whereIn(column, some).pluck('pk'));
      return parts.flat();
    }
    const found = [...pks, ...(await select('sortName', titles)), ...(await select('debtorNumber', numbers))];
    const customers = db.from(customersTable).whereIn('pk', uniq(found)).orderBy('pk');
    return new KnownCustomers(await (isLocking ? customers.forUpdate() : customers), rows);
  }

  /** The number of the customer that this one was merged into. */
  findRemaining(pk: number): string | undefined {
    return this.#merged.get(pk);
  }

  listNamesakes(fields: Given): CustomerRow[] {
    return this.#byTitle.get(makeTitleKey(fields)) ?? [];
  }

  find({ pk, fields }: CustomerInFile): CustomerRow | undefined {
    const debtors = (fields.debtorNumber && this.#byDebtorNumber.get(nameKeyOf(fields.debtorNumber))) || [];
    const numbered = this.#byPk.get(pk) ?? (debtors.length === 1 ? debtors[0] : undefined);
    if (numbered) {
      // Another installation, or a list that counts its rows, uses the same numbers for other people.
      const isRelated = (['name', 'mail', 'street'] as const).some((field) => agree(fields, numbered, field));
      if (isRelated || makeTitleKey(fields) === makeTitleKey(numbered)) return numbered;
      if (numbered.isErased) throw new BadCell('Der Kunde mit dieser Nummer wurde anonymisiert.');
      throw new BadCell(`Diese Nummer gehört einem anderen Kunden: ${describe(numbered)}.`);
    }

    let found = this.listNamesakes(fields).filter((other) => !this.#numbered.has(other) && couldBeSame(fields, other));
    for (const field of ['debtorNumber', 'mail', 'name', 'street'] as const) {
      const closer = found.filter((other) => agree(fields, other, field));
      if (closer.length > 0) found = closer;
    }
    if (found.length <= 1) return found[0];
    const named = found.slice(0, 3).map(describe).join(', ');
    throw new BadCell(`Dazu passen mehrere Kunden: ${named}. Bitte nennen Sie die Kundennummer.`);
  }
}
