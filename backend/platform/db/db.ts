import { setTimeout as sleep } from 'node:timers/promises';
import { chunk } from 'es-toolkit';
import type { Knex } from 'knex';
import { defined } from '#common/defined.ts';
import { isWorthRetrying, retryIfGone, serverBusy } from './errors.ts';
import type { SharedTable, Table, TenantTable } from './table.ts';

export type Query<Row extends object> = Knex.QueryBuilder<Row, Row[]>;

/** A row to insert: the database gives the `pk`, and a `TenantDb` the `tenantId`. */
export type NewRow<Row, Given extends string = 'pk' | 'tenantId'> = Omit<Row, Given>;

const MOST_ATTEMPTS = 5;
const ROWS_PER_INSERT = 500;
/** Each row tries the branches of a CASE in turn, so its cost grows with the square of their number. */
const ROWS_PER_CHOICE = 100;

const DEFAULT = { toSqlString: (): string => 'DEFAULT' };

/** What each open transaction still has to do before it commits. */
const lastSteps = new WeakMap<Knex, (() => Promise<void>)[]>();

/** The tables of the whole installation. A tenant's tables are reached through `forTenant`. */
export class Db {
  readonly knex: Knex;

  constructor(knex: Knex) {
    this.knex = knex;
  }

  forTenant(tenantId: string): TenantDb {
    return new TenantDb(this.knex, tenantId);
  }

  shared<Row extends object>(table: SharedTable<Row>): Query<Row> {
    return this.knex<Row, Row[]>(table.name);
  }

  /** The one way past the tenant scope, so that a reviewer can search for it. */
  acrossTenants<Row extends object>(table: TenantTable<Row>): Query<Row> {
    return this.knex<Row, Row[]>(table.name);
  }

  /** Answers the `pk` of the first row. */
  insertShared<Row extends object>(table: SharedTable<Row>, rows: readonly NewRow<Row, 'pk'>[]): Promise<number> {
    return this.insertRows(table, rows);
  }

  /** As `insertShared`, but a row whose key exists is overwritten. */
  async overwriteShared<Row extends object>(table: SharedTable<Row>, rows: readonly Row[]): Promise<void> {
    await this.insertRows(table, rows, {}, 'overwrite');
  }

  /**
   * Runs `work` in one transaction, and all of it again after a deadlock or a lock timeout. So `work` must have no
   * effect outside the database. Inside another transaction it joins that one.
   */
  async transaction<Result>(work: (db: this) => Promise<Result>): Promise<Result> {
    if (this.knex.isTransaction) return work(this);
    for (let attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
      try {
        return await this.attempt(work);
      } catch (error) {
        if (!isWorthRetrying(error)) throw error;
        await sleep(Math.random() * 10 * 2 ** attempt);
      }
    }
    throw serverBusy();
  }

  /** One transaction that is not repeated, for a caller who has a better way to go on after a deadlock. */
  attempt<Result>(work: (db: this) => Promise<Result>): Promise<Result> {
    return this.knex.transaction(async (transaction) => {
      const steps: (() => Promise<void>)[] = [];
      lastSteps.set(transaction, steps);
      const result = await work(this.using(transaction) as this);
      for (const step of steps) await step();
      return result;
    });
  }

  /** Runs `work` and takes its writes back, even where this transaction is a part of the request's. */
  async tryOut<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.knex.raw('SAVEPOINT trial');
    const result = await work();
    await this.knex.raw('ROLLBACK TO SAVEPOINT trial');
    return result;
  }

  /** Runs `step` in this transaction once all its other work is done. A step may add further ones. */
  beforeCommit(step: () => Promise<void>): void {
    defined(lastSteps.get(this.knex)).push(step);
  }

  /**
   * For a long run of inserts in a transaction. A checked reference locks the row that it points to until the commit, so that
   * nobody could edit that customer or room meanwhile. The caller makes sure afterwards that those rows are still there.
   */
  async withoutReferenceChecks<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.knex.isTransaction) throw new Error('The setting would stay with a connection of the pool.');
    await this.knex.raw('SET foreign_key_checks = 0');
    try {
      return await work();
    } finally {
      await this.knex.raw('SET foreign_key_checks = 1');
    }
  }

  protected using(knex: Knex): Db {
    return new Db(knex);
  }

  /** `fixed` holds for every row, whatever that says. `onConflict` is for a row whose key exists. */
  protected async insertRows(
    table: Table<unknown, 'tenant' | 'shared'>,
    rows: readonly object[],
    fixed: Record<string, unknown> = {},
    onConflict: 'fail' | 'overwrite' | 'skip' = 'fail',
  ): Promise<number> {
    const firstKeys: number[] = [];
    for (const batch of chunk(rows as readonly Record<string, unknown>[], ROWS_PER_INSERT)) {
      // The driver spells out a list of rows several times faster than the query builder.
      const names = new Set(Object.keys(fixed));
      for (const row of batch) for (const name in row) names.add(name);
      const columns = [...names];
      const values = batch.map((row) =>
        columns.map((name) => fixed[name] ?? (row[name] === undefined ? DEFAULT : row[name])),
      );
      const merged = onConflict === 'overwrite' ? columns : [];
      const verb = onConflict === 'skip' ? 'INSERT IGNORE' : 'INSERT';
      const update = merged.length > 0 ? ` ON DUPLICATE KEY UPDATE ${merged.map(() => '?? = VALUES(??)').join()}` : '';
      const bindings = [table.name, columns, values, ...merged.flatMap((name) => [name, name])] as Knex.RawBinding[];
      const [{ insertId }] = (await this.knex.raw(`${verb} INTO ?? (??) VALUES ?${update}`, bindings)) as [
        { insertId: number },
      ];
      firstKeys.push(insertId);
    }
    return firstKeys[0] ?? 0;
  }
}

/** One tenant's view of the database. */
export class TenantDb extends Db {
  readonly tenantId: string;

  constructor(knex: Knex, tenantId: string) {
    super(knex);
    this.tenantId = tenantId;
  }

  /** Starts with the tenant's condition; so alternatives go into a group, never into an `orWhere` on this query. */
  from<Row extends object>(table: TenantTable<Row>): Query<Row> {
    return this.acrossTenants(table).where(`${table.name}.tenantId`, this.tenantId);
  }

  /** As `from`, through the named index. It is for where the database would guess another one, and read far too much. */
  through<Row extends object>(table: TenantTable<Row>, index: string): Query<Row> {
    return this.from(table).fromRaw(`${table.name} FORCE INDEX (${index})`) as Query<Row>;
  }

  /** Answers the `pk` of the first row. */
  insert<Row extends object>(table: TenantTable<Row>, rows: readonly NewRow<Row>[]): Promise<number> {
    return this.insertRows(table, rows, { tenantId: this.tenantId });
  }

  /** Leaves out the rows whose key exists. */
  async insertMissing<Row extends object>(table: TenantTable<Row>, rows: readonly NewRow<Row>[]): Promise<void> {
    await this.insertRows(table, rows, { tenantId: this.tenantId }, 'skip');
  }

  /** Answers each row's `pk` by its `id`. Keys of one insert need not be consecutive, so several are read back. */
  async insertWithIds<Row extends { pk: number; id: string }>(
    table: TenantTable<Row>,
    rows: readonly NewRow<Row>[],
  ): Promise<Map<string, number>> {
    const firstPk = await this.insert(table, rows);
    const ids = rows.map(({ id }) => id);
    if (ids.length <= 1) return new Map(ids.map((id) => [id, firstPk]));
    const stored = (await this.from(table).whereIn('id', ids).select('id', 'pk')) as Row[];
    return new Map(stored.map(({ id, pk }) => [id, pk]));
  }

  /** Gives many rows their own new values in one statement. The caller has read them from this tenant and locked them. */
  async overwrite<Row extends { pk: number }>(
    table: TenantTable<Row>,
    rows: readonly NewRow<Row, 'tenantId'>[],
  ): Promise<void> {
    await this.insertRows(table, rows, { tenantId: this.tenantId }, 'overwrite').catch(retryIfGone);
  }

  /** As `overwrite`, for a few columns. The rest of the rows is neither built nor sent. */
  async overwriteColumns<Row extends { pk: number }, Column extends keyof Row & string>(
    table: TenantTable<Row>,
    rows: readonly Pick<NoInfer<Row>, NoInfer<Column> | 'pk'>[],
    columns: readonly Column[],
  ): Promise<void> {
    for (const batch of chunk(rows, ROWS_PER_CHOICE)) {
      const settings = columns.map((name) => {
        const value = batch[0]?.[name];
        if (batch.every((row) => row[name] === value)) return { sql: '?? = ?', values: [name, value] };
        const sql = `?? = CASE pk${' WHEN ? THEN ?'.repeat(batch.length)} END`;
        return { sql, values: [name, ...batch.flatMap((row) => [row.pk, row[name]])] };
      });
      const values = settings.flatMap((setting) => setting.values);
      const bindings = [table.name, ...values, batch.map(({ pk }) => pk), this.tenantId] as Knex.RawBinding[];
      // Left to itself, the database may walk all of a small tenant's rows, and wait for those that others have locked.
      const sql = `UPDATE ?? FORCE INDEX (PRIMARY) SET ${settings.map((setting) => setting.sql).join()} WHERE pk IN (?) AND tenantId = ?`;
      await this.knex.raw(sql, bindings).catch(retryIfGone);
    }
  }

  protected override using(knex: Knex): TenantDb {
    return new TenantDb(knex, this.tenantId);
  }
}
