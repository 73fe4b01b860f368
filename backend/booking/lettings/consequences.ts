/** How a letting follows its booking when that is decided, passed on, erased or deleted. */

import { group as groupBy } from 'd3-array';
import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { dropLinksOfBookings } from '#backend/platform/links/commands.ts';
import { countKeysOut } from '#common/domain/lettings.ts';
import { localDateOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { bookingFilesTable, type LettingRecord } from '../letting-tables.ts';
import type { BookingRecord } from '../records/record.ts';
import type { Consequence } from '../records/store.ts';
import { deleteFiles, findLettings, saveLettings } from './store.ts';

interface Change {
  before: BookingRecord;
  after: BookingRecord;
}

const passesOn = ({ before, after }: Change): boolean => before.customerPk !== after.customerPk;

const isErased = ({ before, after }: Change): boolean => after.isErased && !before.isErased;

/** Keys and readings say nothing about a person, and the next letting of the room starts from them. */
const withoutPerson = (letting: LettingRecord): LettingRecord => ({
  ...letting,
  contract: null,
  protocol: letting.protocol && { ...letting.protocol, damages: [], note: '' },
  statement: letting.statement && {
    ...letting.statement,
    lines: letting.statement.lines.map(({ amountEur }) => ({ text: 'Verbrauch oder Schaden', amountEur })),
  },
});

function follow(change: Change, letting: LettingRecord): LettingRecord {
  const { state, timeBegin } = change.after;
  // An option that would outlast a date that was brought forward must not cancel it afterwards.
  const isOutrun = timeBegin !== null && (letting.optionUntil ?? '') >= localDateOf(timeBegin);
  return {
    ...(isErased(change) ? withoutPerson(letting) : letting),
    ...((state !== 'requested' || isOutrun) && { optionUntil: null, optionDueAt: null }),
    ...(passesOn(change) && {
      contract: null,
      statement: letting.statement && { ...letting.statement, isOfFormerBooker: true },
    }),
  };
}

export const followLettings: Consequence = async ({ db }, all) => {
  const changes = all
    .flatMap(({ before, after }) => (before ? { before, after } : []))
    .filter(
      (change) =>
        change.before.state !== change.after.state ||
        change.before.timeBegin !== change.after.timeBegin ||
        passesOn(change) ||
        isErased(change),
    );
  if (changes.length === 0) return;
  const listPks = (some: readonly Change[]): number[] => some.map(({ after }) => after.pk);
  const lettings = await findLettings(db, listPks(changes));
  await saveLettings(
    db,
    changes.flatMap((change) => {
      const letting = lettings.get(change.after.pk);
      return letting ? { booking: change.after, letting: follow(change, letting) } : [];
    }),
  );

  for (const [formerCustomerPk, passed] of groupBy(changes.filter(passesOn), ({ before }) => before.customerPk)) {
    const files = db.from(bookingFilesTable).whereIn('bookingPk', listPks(passed));
    await files.where({ formerCustomerPk: null }).update({ formerCustomerPk, isShared: 0 });
    await dropLinksOfBookings(db, listPks(passed), 'papers');
  }
  const erased = listPks(changes.filter(isErased));
  if (erased.length > 0) await deleteFiles(db, db.from(bookingFilesTable).whereIn('bookingPk', erased));
};

/** For customers who are erased: the files of their bookings that have passed on, also from before a merge. */
export async function deleteFormerFiles(db: TenantDb, customerPks: readonly number[]): Promise<void> {
  const merged = await db.from(customersTable).whereIn('mergedIntoPk', customerPks).pluck('pk');
  await deleteFiles(db, db.from(bookingFilesTable).whereIn('formerCustomerPk', [...customerPks, ...merged]));
}

/** Call it before the bookings are deleted. */
export async function removeLettings(db: TenantDb, bookings: readonly BookingRecord[]): Promise<void> {
  const pks = bookings.map(({ pk }) => pk);
  const lettings = await findLettings(db, pks);
  for (const { pk, id } of bookings) {
    const { contract, protocol } = lettings.get(pk) ?? {};
    const reason = contract?.timeAccepted
      ? 'wurde ein Vertrag geschlossen'
      : countKeysOut(protocol?.keys ?? []) > 0 && 'sind noch Schlüssel außer Haus';
    if (reason)
      throw new Problem('booking.notDeletable', {
        detail: `Zur Buchung ${id} ${reason}. Sie kann storniert, aber nicht gelöscht werden.`,
      });
  }
  await deleteFiles(db, db.from(bookingFilesTable).whereIn('bookingPk', pks));
}
