/** What a bookable's fields must satisfy together, beyond each one's schema. */

import { randomUUID } from 'node:crypto';
import { uniq } from 'es-toolkit';
import { sanitizeRichText } from '#backend/platform/rich-text.ts';
import type { Attachment, BookableFields, Coordinates } from '#common/api/offers/bookables.ts';
import { LOCKER_SYSTEM } from '#common/domain/lockers.ts';
import { timeModeOf } from '#common/domain/time-modes.ts';
import { fieldProblem } from '#common/errors.ts';
import { getBookable, type Catalogue } from './catalogue.ts';
import { separateTags } from './labels.ts';

/** Gives an id to each entry that has none, or the same as an earlier one. */
export const withIds = <Entry extends { id: string }>(entries: readonly Entry[]): Entry[] =>
  entries.map((entry, index) =>
    entry.id && entries.findIndex(({ id }) => id === entry.id) === index ? entry : { ...entry, id: randomUUID() },
  );

export const normalizedAttachments = (attachments: readonly Attachment[]): Attachment[] =>
  withIds(attachments).map((attachment) => ({ ...attachment, show: attachment.show || attachment.required }));

/** A point has both its parts, or is null. */
export function normalizedPoint(point: Coordinates | null, field: string): Coordinates | null {
  const missing = (['latitude', 'longitude'] as const).filter((part) => (point?.[part] ?? null) === null);
  if (missing.length === 1) throw fieldProblem(`${field}.${missing[0]}`, 'Bitte geben Sie Breiten- und Längengrad an.');
  return missing.length === 0 ? point : null;
}

/** Settles what follows from other fields. */
export function normalized(fields: BookableFields): BookableFields {
  const longRangeOptions = fields.isLongRange ? fields.longRangeOptions : null;
  return {
    ...fields,
    description: sanitizeRichText(fields.description),
    bookingNotes: sanitizeRichText(fields.bookingNotes),
    coordinates: normalizedPoint(fields.coordinates, 'coordinates'),
    tags: separateTags(fields.tags),
    flags: uniq(fields.flags),
    longRangeOptions,
    allowRecurringBooking: fields.allowRecurringBooking && timeModeOf(fields) !== 'stock',
    specialOpeningHours: fields.specialOpeningHours.filter(({ date }) => date !== null),
    relatedBookableIds: uniq(fields.relatedBookableIds),
    attachments: normalizedAttachments(fields.attachments),
    eventId: fields.type === 'ticket' ? fields.eventId : null,
    checkoutBookableIds: [...new Map(fields.checkoutBookableIds.map((link) => [link.bookableId, link])).values()],
  };
}

export function assertConsistent(fields: BookableFields): void {
  const {
    isScheduleRelated,
    isTimePeriodRelated,
    isLongRange,
    minBookingDuration: least,
    maxBookingDuration: most,
  } = fields;
  if (isScheduleRelated && isTimePeriodRelated) {
    throw fieldProblem('isTimePeriodRelated', 'Kalenderbuchung und feste Buchungszeiten schließen einander aus.');
  }
  if (isLongRange && !fields.longRangeOptions) {
    throw fieldProblem('longRangeOptions', 'Bitte wählen Sie, ob wochen- oder monatsweise gebucht wird.');
  }
  if (least && most && least > most) {
    throw fieldProblem('maxBookingDuration', 'Die Höchstdauer darf nicht kürzer sein als die Mindestdauer.');
  }
  fields.priceCategories.forEach(({ interval: { start, end } }, index) => {
    if (start !== null && end !== null && end < start) {
      throw fieldProblem(`priceCategories.${index}.interval.end`, 'Das Ende der Preisstaffel liegt vor ihrem Beginn.');
    }
  });
  fields.lockerDetails.units.forEach(({ lockerSystem }, index) => {
    if (fields.lockerDetails.active && lockerSystem !== LOCKER_SYSTEM) {
      throw fieldProblem(
        `lockerDetails.units.${index}.lockerSystem`,
        `Das Schließsystem „${lockerSystem}“ gibt es nicht. Möglich ist „${LOCKER_SYSTEM}“.`,
      );
    }
  });
}

export function assertLinksValid(catalogue: Catalogue, id: string, fields: BookableFields): void {
  const above = [id, ...catalogue.hierarchy.wholesOf(id)];
  fields.relatedBookableIds.forEach((partId, index) => {
    const { title } = getBookable(catalogue, partId, `relatedBookableIds.${index}`);
    if (above.includes(partId)) {
      throw fieldProblem(
        `relatedBookableIds.${index}`,
        `„${title}“ kann kein Teil sein, denn so wäre es ein Teil von sich selbst.`,
      );
    }
  });
  fields.checkoutBookableIds.forEach(({ bookableId }, index) => {
    const field = `checkoutBookableIds.${index}.bookableId`;
    getBookable(catalogue, bookableId, field);
    if (bookableId === id) throw fieldProblem(field, 'Ein Buchungsobjekt kann nicht seine eigene Zusatzbuchung sein.');
  });
}
