import type { EntryRange } from '#common/history-entries.ts';
import type { ActorRole, Person, TenantRecord } from './actors.ts';
import type { Db, TenantDb } from './db/db.ts';
import type { Services } from './services.ts';

/** Who is acting, and on which connection. Every command takes one as its first argument. */
export interface Context {
  services: Services;
  db: Db;
  viewer: Person | null;
  actorRole: ActorRole;
  /** Collects the history entries of a request, for its answer to name. */
  writtenEntries?: EntryRange[];
}

export interface TenantContext extends Context {
  db: TenantDb;
  tenant: TenantRecord;
}

export type SignedIn<C extends Context> = C & { viewer: Person };

export type StaffContext = SignedIn<TenantContext>;

/** For jobs and the command line. */
export const systemContext = (services: Services): Context => ({
  services,
  db: services.db,
  viewer: null,
  actorRole: 'system',
});

export const inTenant = <C extends Context>(context: C, tenant: TenantRecord): C & TenantContext => ({
  ...context,
  tenant,
  db: context.db.forTenant(tenant.id),
});

/** See `Db.transaction`: `work` may run more than once. */
export const inTransaction = <C extends Context, Result>(
  context: C,
  work: (context: C) => Promise<Result>,
): Promise<Result> => context.db.transaction((db) => work({ ...context, db }));
