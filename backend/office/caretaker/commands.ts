import { randomUUID } from 'node:crypto';
import { catalogueOf, unknownBookable } from '#backend/offers/bookables/catalogue.ts';
import { authorize } from '#backend/platform/authorize.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson, toJson } from '#backend/platform/db/table.ts';
import { assertCurrent } from '#backend/platform/db/version.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import type { CaretakerMailInput } from '#common/api/office/caretaker.ts';
import { notFound } from '#common/errors.ts';
import { nextTurnOf, queueSheet } from './mails.ts';
import { caretakerMailsTable, type CaretakerMailRow } from './tables.ts';

async function getRecipient(db: TenantDb, id: string): Promise<CaretakerMailRow> {
  const recipient = await db.from(caretakerMailsTable).where({ id }).first();
  if (!recipient) throw notFound('Dieser Empfänger existiert nicht.');
  return recipient;
}

/** Counts the version up, which locks the row, and answers the recipient as it was under the lock. */
async function lockRecipient(db: TenantDb, id: string): Promise<CaretakerMailRow> {
  await db.from(caretakerMailsTable).where({ id }).increment('version');
  const locked = await getRecipient(db, id);
  return { ...locked, version: locked.version - 1 };
}

export async function assertKnownBookables(db: TenantDb, ids: readonly string[]): Promise<void> {
  const { bookables } = await catalogueOf(db);
  if (ids.some((id) => !bookables.has(id))) throw unknownBookable('bookableIds');
}

export const saveRecipient = (outer: TenantContext, input: CaretakerMailInput): Promise<CaretakerMailRow> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    authorize(context, 'manageBookings', 'update');
    const stored = input.id ? await lockRecipient(db, input.id) : null;
    if (stored) assertCurrent(stored, input);
    const { mail, span, sendTime, isActive, bookableIds } = input;
    // A room that was deleted since may stay, as an empty list would mean all rooms.
    const known = stored ? fromJson(stored.bookableIds) : [];
    await assertKnownBookables(
      db,
      bookableIds.filter((id) => !known.includes(id)),
    );

    const keptTurn = stored?.sendTime === sendTime ? stored.nextAt : null;
    const nextAt = isActive ? (keptTurn ?? nextTurnOf(sendTime, Date.now())) : null;
    const columns = { mail, span, sendTime, nextAt, bookableIds: toJson(bookableIds) };
    const id = stored?.id ?? randomUUID();
    if (stored) await db.from(caretakerMailsTable).where({ id }).update(columns);
    else await db.insert(caretakerMailsTable, [{ ...columns, id, version: 1 }]);
    await recordHistory(context, [
      { action: stored ? 'caretakerMail.updated' : 'caretakerMail.created', subjectId: id, note: mail },
    ]);
    return getRecipient(db, id);
  });

export async function sendSheetNow(context: TenantContext, id: string): Promise<void> {
  authorize(context, 'manageBookings', 'update');
  await queueSheet(context.db, await getRecipient(context.db, id), Date.now());
}

export const deleteRecipient = (outer: TenantContext, id: string, seen: { version?: number }): Promise<void> =>
  inTransaction(outer, async (context) => {
    authorize(context, 'manageBookings', 'update');
    const { mail, version } = await lockRecipient(context.db, id);
    assertCurrent({ version }, seen);
    await context.db.from(caretakerMailsTable).where({ id }).delete();
    await recordHistory(context, [{ action: 'caretakerMail.deleted', subjectId: id, note: mail }]);
  });
