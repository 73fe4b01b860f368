/** A table and the type of its rows. Each feature describes its own in its `tables.ts`. */
export interface Table<Row, Scope extends 'tenant' | 'shared'> {
  name: string;
  scope: Scope;
  /** Only carries the type. */
  row?: Row;
}

export type TenantTable<Row> = Table<Row, 'tenant'>;
export type SharedTable<Row> = Table<Row, 'shared'>;

/** A table with a `tenantId` column, which only a `TenantDb` reads and fills. */
export const tenantTable = <Row>(name: string): TenantTable<Row> => ({ name, scope: 'tenant' });

/** A table of the whole installation. */
export const sharedTable = <Row>(name: string): SharedTable<Row> => ({ name, scope: 'shared' });

/** How a BOOLEAN column comes back. */
export type Flag = 0 | 1;

export const toFlag = (value: boolean): Flag => (value ? 1 : 0);

/** JSON is kept in text columns, which MySQL and MariaDB treat alike. */
export type Json<Value> = string & { readonly holds?: Value };

export const toJson = <Value>(value: Value): Json<Value> => JSON.stringify(value);

export const fromJson = <Value>(json: Json<Value>): Value => JSON.parse(json) as Value;
