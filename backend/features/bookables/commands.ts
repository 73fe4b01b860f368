import { randomUUID } from 'node:crypto';
import { authorize } from '#backend/authorize.ts';
import { inTransaction, type StaffContext } from '#backend/context.ts';
import { assertCurrent } from '#backend/db/version.ts';
import { BookableFields, type BookableInput } from '#common/api/bookables.ts';
import { pick } from '#common/collections.ts';
import { newBookable } from '#common/domain/bookable-defaults.ts';
import { ALWAYS } from '#common/domain/capacity.ts';
import { Problem } from '#common/errors.ts';
import { recordHistory } from '../history/commands.ts';
import { conflictsOf, describeConflicts } from '../occupancy/conflicts.ts';
import { lockBookables } from '../occupancy/lock.ts';
import { occupancyIn } from '../occupancy/queries.ts';
import { catalogueOf, getBookable, lockCatalogue, renewCatalogue, type BookableRecord } from './catalogue.ts';
import { hasRoomForPublicBookable } from './queries.ts';
import { assertConsistent, assertLinksValid, normalized } from './rules.ts';
import { columnsOf, replaceAudiences, replaceLinks } from './store.ts';
import { bookablesTable, locksTable } from './tables.ts';

const FIELDS = Object.keys(BookableFields.properties) as (keyof BookableFields)[];

export const saveBookable = (outer: StaffContext, input: BookableInput): Promise<BookableRecord> =>
  inTransaction(outer, async (context) => {
    const { db, viewer } = context;
    const catalogue = await lockCatalogue(db);
    const stored = input.id ? getBookable(catalogue, input.id) : null;
    authorize(context, 'manageBookables', stored ? 'update' : 'create', stored?.ownerPk);
    if (stored) assertCurrent(stored, input);

    const id = stored?.id ?? randomUUID();
    const fields = normalized(pick({ ...(stored ?? newBookable(input.type)), ...input }, FIELDS));
    assertConsistent(fields);
    assertLinksValid(catalogue, id, fields);
    if (fields.isPublic && !stored?.isPublic && !(await hasRoomForPublicBookable(context)))
      throw new Problem('bookable.limitReached');

    // A checkout that counts by the old amount or the old parts has to finish first.
    await lockBookables(db, [id, ...fields.relatedBookableIds]);
    if (stored) {
      await db
        .from(bookablesTable)
        .where({ id })
        .update({ ...columnsOf(fields), version: stored.version + 1 });
    } else {
      await db.insert(bookablesTable, [
        { id, ...columnsOf(fields), ownerPk: viewer.pk, timeCreated: Date.now(), version: 1 },
      ]);
      await db.insert(locksTable, [{ bookableId: id, lockCount: 0 }]);
    }
    await replaceLinks(db, id, fields);
    await replaceAudiences(db, id, fields);
    await renewCatalogue(db);
    await recordHistory(context, [
      { action: stored ? 'bookable.updated' : 'bookable.created', subjectId: id, note: fields.title },
    ]);
    return getBookable(await catalogueOf(db), id);
  });

export const deleteBookable = (outer: StaffContext, id: string): Promise<void> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const { title, ownerPk } = getBookable(await lockCatalogue(db), id);
    authorize(context, 'manageBookables', 'delete', ownerPk);

    await lockBookables(db, [id]);
    const future = occupancyIn(db, [id], { ...ALWAYS, timeBegin: Date.now() }).whereNotNull('bookingPk');
    const conflicts = await conflictsOf(context, future);
    if (conflicts.length > 0) {
      const detail = `„${title}“ kann nicht gelöscht werden, solange es dafür künftige Buchungen gibt: ${describeConflicts(conflicts)}.`;
      throw new Problem('bookable.inUse', { detail, conflicts });
    }

    await db.from(bookablesTable).where({ id }).delete();
    await renewCatalogue(db);
    await recordHistory(context, [{ action: 'bookable.deleted', subjectId: id, note: title }]);
  });
