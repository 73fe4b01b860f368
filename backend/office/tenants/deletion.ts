import { documentsTable } from '#backend/accounting/documents/tables.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import { removeAllBookings } from '#backend/booking/records/upkeep.ts';
import { lockCatalogue } from '#backend/offers/bookables/catalogue.ts';
import { bookablesTable } from '#backend/offers/bookables/tables.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { apiTokensTable } from '#backend/people/api-tokens/tables.ts';
import { customersTable } from '#backend/people/customers/tables.ts';
import { dropRoleMappings, lockInstance } from '#backend/people/instance/commands.ts';
import { membersTable } from '#backend/people/members/tables.ts';
import { getTenant } from '#backend/people/tenants/queries.ts';
import { lockTenant, removeTenant } from '#backend/people/tenants/store.ts';
import { removeUsers } from '#backend/people/users/commands.ts';
import { inTransaction, type Context } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import { forgetAnswers } from '#backend/platform/repeats/store.ts';
import type { TenantContents } from '#common/api/people/tenants.ts';
import { formatCount } from '#common/domain/format.ts';
import { Problem } from '#common/errors.ts';

export const contentsOf = async (db: TenantDb): Promise<TenantContents> => ({
  bookables: await countOf(db.from(bookablesTable)),
  bookings: await countOf(db.from(bookingsTable)),
  customers: await countOf(db.from(customersTable)),
  members: await countOf(db.from(membersTable)),
  documents: await countOf(db.from(documentsTable)),
});

/** Takes a context outside the tenant, because the record of the deletion has to outlive it. */
export const deleteTenant = (outer: Context, id: string, expectedBookings?: number): Promise<void> =>
  inTransaction(outer, async (context) => {
    const db = context.db.forTenant(id);
    await lockInstance(db);
    const { name } = await getTenant(db, id);
    await lockBookables(db, [...(await lockCatalogue(db)).bookables.keys()]);
    // A new document refers to this row, so none can be issued between the count and the deletion.
    await lockTenant(db, id);

    const documents = await countOf(db.from(documentsTable));
    if (documents > 0) {
      const held = formatCount(documents, 'Rechnung oder Beleg', 'Rechnungen und Belege');
      throw new Problem('tenant.holdsDocuments', {
        detail: `„${name}“ hat ${held} ausgestellt. Dafür gilt eine Aufbewahrungspflicht.`,
      });
    }

    const bookings = await countOf(db.from(bookingsTable));
    if (bookings !== (expectedBookings ?? bookings)) {
      const detail = `„${name}“ hat inzwischen ${formatCount(bookings, 'Buchung', 'Buchungen')}. Es wurde nichts gelöscht.`;
      throw new Problem('entity.stale', { detail });
    }

    const programPks = await db.from(apiTokensTable).pluck('userPk');
    // Bookings hold on to customers. All else goes with the tenant's row.
    await removeAllBookings(db);
    await removeTenant(db, id);
    await removeUsers(db, programPks);
    await dropRoleMappings(db, ({ tenantId }) => tenantId === id);
    await forgetAnswers(db, id);
    await recordHistory(context, [{ action: 'tenant.deleted', subjectId: id, note: name }]);
  });
