/** A field for the company can hold a person, such as "Familie Beispiel". So only the office says who is a club. */

import { bookingsTable } from '#backend/booking/records/tables.ts';
import { lockStamp } from '#backend/offers/stamp.ts';
import { customerIdOf, customerPkOf, customersTable, type CustomerRow } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { NameableClub, Naming } from '#common/api/office/hall-plans.ts';
import { compareTexts } from '#common/domain/words.ts';
import { fieldProblem } from '#common/errors.ts';
import { namedClubsTable } from './tables.ts';

const companies = (db: TenantDb): Query<CustomerRow> =>
  db.from(customersTable).where({ isListed: 1 }).whereNot({ company: '' });

/** The company by the customer's key. */
export async function findNamedClubs(db: TenantDb): Promise<Map<number, string>> {
  const named = await companies(db)
    .whereIn('pk', db.from(namedClubsTable).select('customerPk'))
    .select('pk', 'company');
  return new Map(named.map(({ pk, company }) => [pk, company]));
}

/** Those that are named, and all other customers with a company and a released booking ahead. */
export async function listNameableClubs(db: TenantDb): Promise<NameableClub[]> {
  const named = await findNamedClubs(db);
  const ahead = db.from(bookingsTable).where({ state: 'confirmed' }).where('timeEnd', '>', Date.now());
  const active = await companies(db).whereIn('pk', ahead.select('customerPk')).select('pk', 'company');
  return [...new Map([...named, ...active.map(({ pk, company }) => [pk, company] as const)])]
    .map(([pk, company]) => ({ customerId: customerIdOf(pk), company, isNamed: named.has(pk) }))
    .toSorted((a, b) => compareTexts(a.company, b.company));
}

/** It takes only what changes, so that two clerks never undo each other's choice. */
export const nameClubs = (outer: TenantContext, { named, unnamed }: Naming): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    await lockStamp(db);
    const known = await companies(db).whereIn('pk', named.map(customerPkOf)).pluck('pk');
    const unknown = named.find((id) => !known.includes(customerPkOf(id)));
    if (unknown) throw fieldProblem('named', `„${unknown}“ ist kein Kunde, bei dem ein Verein oder eine Firma steht.`);

    const stored = new Set(await db.from(namedClubsTable).pluck('customerPk'));
    const refused = new Set(unnamed.map(customerPkOf));
    const added = known.filter((pk) => !stored.has(pk) && !refused.has(pk));
    const removed = [...refused].filter((pk) => stored.has(pk));
    await db.from(namedClubsTable).whereIn('customerPk', removed).delete();
    await db.insert(
      namedClubsTable,
      added.map((customerPk) => ({ customerPk })),
    );
    await recordHistory(context, [
      ...added.map((pk) => ({ action: 'customer.named' as const, subjectId: customerIdOf(pk) })),
      ...removed.map((pk) => ({ action: 'customer.unnamed' as const, subjectId: customerIdOf(pk) })),
    ]);
  });
