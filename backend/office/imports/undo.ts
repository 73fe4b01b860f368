import { chunk, uniq } from 'es-toolkit';
import { HOLDS_MONEY } from '#backend/accounting/ledger/queries.ts';
import { chargesTable, sourcesTable } from '#backend/accounting/ledger/tables.ts';
import { removeBookings } from '#backend/booking/bookings/commands.ts';
import { lockBookings } from '#backend/booking/records/lock.ts';
import { hasDocuments } from '#backend/booking/records/record.ts';
import { bookingItemsTable, bookingsTable } from '#backend/booking/records/tables.ts';
import { removeEmptySeries } from '#backend/booking/series/store.ts';
import { closeLists } from '#backend/booking/waiting-list/offering.ts';
import { lockCatalogue } from '#backend/offers/bookables/catalogue.ts';
import { removeBookables } from '#backend/offers/bookables/store.ts';
import { lockBookables } from '#backend/offers/occupancy/lock.ts';
import { occupancyTable } from '#backend/offers/occupancy/tables.ts';
import { renewCatalogue } from '#backend/offers/stamp.ts';
import { unlistCustomers } from '#backend/people/customers/store.ts';
import { customerIdOf, customerPkOf, customersTable } from '#backend/people/customers/tables.ts';
import { inTransaction, type StaffContext } from '#backend/platform/context.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { notFound, Problem } from '#common/errors.ts';
import { findCustomerInUse, removeCustomers } from '../customers/bulk.ts';
import { importedTable } from '../imported-records.ts';
import { wishesTable } from '../seasons/tables.ts';
import { visibleRuns } from './runs.ts';
import { importsTable, type ImportRunRow } from './tables.ts';

const BATCH_SIZE = 500;

const workedOn = (detail: string): Problem =>
  new Problem('import.workedOn', { detail: `${detail} Es wurde nichts entfernt.` });

async function undoBookings(context: StaffContext, run: ImportRunRow): Promise<void> {
  const { db } = context;
  const imported = db.from(importedTable).where({ importPk: run.pk }).select('bookingPk');
  await lockBookables(
    db,
    await db.from(bookingItemsTable).whereIn('bookingPk', imported).distinct().pluck('bookableId'),
  );
  // It is asked once, because money that one batch frees may settle a booking of the next.
  const changed = await db
    .from(bookingsTable)
    .whereIn('pk', imported)
    .where('version', '>', 1)
    .orderBy('pk')
    .first('id');
  if (changed) throw workedOn(`Die Buchung ${changed.id} wurde seit dem Import bearbeitet.`);
  // A charge that staff add leaves the booking's version alone.
  const charged = await db
    .from(sourcesTable)
    .whereIn('sourceKey', db.from(bookingsTable).whereIn('pk', imported).select('id'))
    .whereExists(db.from(chargesTable).whereRaw('sourcePk = charge_sources.pk').where({ lineKey: null, isStanding: 1 }))
    .first('sourceKey');
  if (charged) throw workedOn(`Zur Buchung ${charged.sourceKey} wurde seit dem Import eine Forderung erfasst.`);

  for (const ids of chunk(await db.from(bookingsTable).whereIn('pk', imported).orderBy('pk').pluck('id'), BATCH_SIZE)) {
    const { catalogue, bookings } = await lockBookings(db, ids);
    const billed = bookings.find(hasDocuments);
    if (billed) throw workedOn(`Für die Buchung ${billed.id} wurde seit dem Import ein Beleg ausgestellt.`);

    await removeBookings(context, catalogue, bookings);
    await removeEmptySeries(db, bookings);
    const idle = await db
      .from(customersTable)
      .whereIn('pk', uniq(bookings.map(({ customerPk }) => customerPk)))
      .where('timeCreated', '>=', run.timeCreated)
      .where({ version: 1 })
      .whereNotExists(db.from(bookingsTable).whereRaw('customerPk = customers.pk'))
      .whereNotExists(db.from(wishesTable).whereRaw('customerPk = customers.pk'))
      .whereNotExists(db.from(sourcesTable).whereRaw(`customerPk = customers.pk AND ${HOLDS_MONEY}`))
      .pluck('pk');
    await unlistCustomers(db, idle);
  }
}

async function undoBookables(context: StaffContext, run: ImportRunRow): Promise<void> {
  const { db } = context;
  const catalogue = await lockCatalogue(db);
  const records = await db.from(importedTable).where({ importPk: run.pk }).pluck('bookableId');
  const imported = records.flatMap((id) => catalogue.bookables.get(id ?? '') ?? []);
  const ids = imported.map(({ id }) => id);
  await lockBookables(db, ids);

  const booked = await db.from(bookingItemsTable).whereIn('bookableId', ids).distinct().pluck('bookableId');
  const hosting = await db.from(occupancyTable).whereIn('bookableId', ids).whereNotNull('eventPk').pluck('bookableId');
  const inUse = imported.find(({ id, version }) => version > 1 || booked.includes(id) || hosting.includes(id));
  if (inUse) throw workedOn(`„${inUse.title}“ wurde seit dem Import bearbeitet oder gebucht.`);
  await closeLists(context, catalogue, ids);
  await removeBookables(db, ids);
  await renewCatalogue(db);
  await recordHistory(
    context,
    imported.map(({ id, title }) => ({ action: 'bookable.deleted', subjectId: id, note: title })),
  );
}

async function undoCustomers(context: StaffContext, run: ImportRunRow): Promise<void> {
  const { db } = context;
  const numbers = await db.from(importedTable).where({ importPk: run.pk }).pluck('fingerprint');
  const customers = await db
    .from(customersTable)
    .whereIn('pk', numbers.map(customerPkOf))
    .where({ isListed: 1 })
    .orderBy('pk')
    .forUpdate();
  const pks = customers.map(({ pk }) => pk);
  const inUse = customers.find(({ version }) => version > 1) ?? (await findCustomerInUse(db, pks));
  if (inUse) throw workedOn(`Der Kunde ${customerIdOf(inUse.pk)} wurde seit dem Import bearbeitet oder hat gebucht.`);
  await removeCustomers(context, pks);
  await db.from(importedTable).where({ importPk: run.pk }).delete();
}

/** Whoever made an import may take it back, and so may an owner. It needs no right to delete: it only restores. */
export const undoImport = (outer: StaffContext, id: string): Promise<ImportRunRow> =>
  inTransaction(outer, async (context) => {
    const pk = /^\d{1,15}$/.test(id) ? Number(id) : 0;
    const run = await visibleRuns(context).where({ pk, state: 'done' }).forUpdate().first();
    if (!run) throw notFound('Dieser Import existiert nicht oder wurde schon zurückgenommen.');

    await { bookings: undoBookings, bookables: undoBookables, customers: undoCustomers }[run.kind](context, run);
    await context.db.from(importsTable).where({ pk }).update({ state: 'undone' });
    await recordHistory(context, [{ action: 'import.undone', subjectId: id, note: run.fileName }]);
    return { ...run, state: 'undone' };
  });
