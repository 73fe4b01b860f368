/** Changes that the office makes for one reason. Each club or person gets one mail, with its calendar entries and documents. */

import { group as groupBy } from 'd3-array';
import { startPosting } from '#backend/accounting/posting/closing.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { replaceOccupancy } from '#backend/offers/occupancy/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import type { MailBlock } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { mapInTurns } from '#backend/platform/turns.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { formatPeriod } from '#common/domain/format.ts';
import { contains, intervalOf } from '#common/domain/intervals.ts';
import { formatCents } from '#common/domain/money.ts';
import { announceRefund } from '../billing/mails.ts';
import { entriesToMail } from '../records/calendar-entries.ts';
import { addressBooker, greetAll, sortIntoMailings, type Mailing, type Recipient } from '../records/mailings.ts';
import { sumDeposits } from '../records/price-lines.ts';
import { describeItems, describePlaces, priceCentsOf, type BookingRecord } from '../records/record.ts';
import { storeChanges } from '../records/store.ts';
import { selfServiceBlocks } from '../self-service/mails.ts';
import { describeTickets, encloseTickets } from '../tickets/mails.ts';
import { encloseDocuments, type OpenMail } from './enclosures.ts';
import { mayBeStrangers, withoutGuestText } from './mails.ts';

export interface Announcement {
  subject: string;
  /** Follows the greeting, and says what has happened. */
  opening: string;
  reason: string;
  /** For the history of each booking. */
  note: string;
  /** Left out, each booking's own address is told. */
  chooseRecipient?: (booking: BookingRecord) => Recipient;
}

export interface Revision {
  before: BookingRecord;
  after: BookingRecord;
  /** A new booking that takes over the later end of its time. */
  splitOff?: BookingRecord | null;
}

const describe = (booking: BookingRecord): string =>
  [formatPeriod(booking), describeItems(booking), describePlaces(booking)].filter(Boolean).join('\n');

const HEADINGS = {
  moved: 'Es gilt nun, zum selben Preis:',
  reduced: 'Von Ihrer Buchung bleibt bestehen:',
  movedAndReduced: 'Es gilt nun:',
  repriced: 'Dadurch ändert sich der Preis dieser Buchungen. Alles andere bleibt, wie es ist:',
  unchanged: 'Die Zeit, die Sie gebucht haben, bleibt unverändert. Bitte melden Sie sich, wenn sie nicht mehr passt:',
  cancelled: 'Leider müssen wir absagen:',
};

/** A ticket follows its event, whose new time is a move even if it lies within the old one. */
function isShortened({ before, after }: Revision): boolean {
  const [had, has] = [intervalOf(before), intervalOf(after)];
  if (!had || !has || after.items.some(({ snapshot }) => snapshot.eventId)) return false;
  return contains(had, has) && !contains(has, had);
}

function kindOf(revision: Revision): keyof typeof HEADINGS {
  const { before, after } = revision;
  if (!occupies(after.state)) return 'cancelled';
  if (isShortened(revision)) return 'reduced';
  if (after.items.length < before.items.length) {
    const wasBooked = after.items.every((item) => before.items.some((old) => old.bookableId === item.bookableId));
    return wasBooked ? 'reduced' : 'movedAndReduced';
  }
  const isSame = describe(before) === describe(after) && before.items[0]?.bookableId === after.items[0]?.bookableId;
  if (!isSame) return priceCentsOf(before) === priceCentsOf(after) ? 'moved' : 'movedAndReduced';
  return priceCentsOf(before) === priceCentsOf(after) && sumDeposits(before) === sumDeposits(after)
    ? 'unchanged'
    : 'repriced';
}

function lineOf(revision: Revision): [string, string] {
  const { before, after } = revision;
  const formerItems = describeItems(before) === describeItems(after) ? '' : `\nBisher: ${describeItems(before)}`;
  const formerly = isShortened(revision) ? `\nBisher: ${formatPeriod(before)}` : formerItems;
  const standing = after.state === 'requested' ? '\nAnfrage, noch nicht freigegeben' : '';
  const [old, now] = [priceCentsOf(before), priceCentsOf(after)];
  const price = old !== now && occupies(after.state) ? `\nPreis: ${formatCents(now)} statt ${formatCents(old)}` : '';
  const deposit =
    sumDeposits(before) !== sumDeposits(after) && occupies(after.state)
      ? `\nKaution: ${formatCents(sumDeposits(after))} statt ${formatCents(sumDeposits(before))}`
      : '';
  return [after.id, describe(after) + formerly + price + deposit + standing];
}

function listLines(revision: Revision): [string, string][] {
  const { after, splitOff } = revision;
  if (!splitOff) return [lineOf(revision)];
  const price = priceCentsOf(splitOff) > 0 ? `\nPreis: ${formatCents(priceCentsOf(splitOff))}` : '';
  return [lineOf(revision), [splitOff.id, `${describe(splitOff)}\nZweiter Teil der Buchung ${after.id}${price}`]];
}

function sectionsOf(revisions: readonly Revision[]): MailBlock[] {
  const sections = [...groupBy(revisions, kindOf)].flatMap(([kind, ofKind]): MailBlock[] => [
    { text: HEADINGS[kind] },
    { facts: ofKind.flatMap(listLines) },
  ]);
  return [...sections, ...announceRefund(revisions.map(({ after }) => after))];
}

const toBooker = (booking: BookingRecord): Recipient => booking;

/** The mails that tell of these changes, for a preview too. */
export const listMailings = <Change extends Revision>(
  db: TenantDb,
  revisions: readonly Change[],
  chooseRecipient = toBooker,
): Promise<Mailing<Change>[]> =>
  sortIntoMailings(db, revisions.filter((revision) => !mayBeStrangers(revision)).map(withoutGuestText), ({ after }) => {
    const { mail, name } = chooseRecipient(after);
    return { ...addressBooker(after), mail, name };
  });

function mailOf(
  context: TenantContext,
  catalogue: Catalogue,
  { subject, opening, reason }: Announcement,
  mailing: Mailing<Revision>,
): OpenMail {
  const { to, alsoTo, items: revisions } = mailing;
  const { after: first } = defined(revisions[0]);
  // Tickets are for their booker alone. In a mail that several share, those sent before stay valid.
  const own = alsoTo.length > 0 ? [] : revisions.filter(({ after }) => after.mail === to);
  return {
    bookingPk: first.pk,
    customerPks: revisions.map(({ after }) => after.customerPk),
    payload: {
      to,
      alsoTo,
      subject,
      blocks: [
        greetAll(mailing),
        { text: opening },
        ...(reason ? [{ text: `Grund: ${reason}` }] : []),
        ...sectionsOf(revisions),
        ...own.flatMap((revision) => describeTickets(context, revision)),
      ],
      calendarEntries: entriesToMail([
        ...revisions.filter((revision) => kindOf(revision) !== 'repriced'),
        ...revisions.flatMap(({ splitOff }) => (splitOff ? { before: null, after: splitOff } : [])),
      ]),
      ...encloseTickets(
        context,
        own.map(({ after }) => after),
      ),
    },
    closing: revisions.length === 1 ? selfServiceBlocks(context.tenant, catalogue, first) : [],
  };
}

/** Stores the changes as `storeChanges` does, under the same locks. Answers how many mails tell of them. */
export async function storeAndAnnounce(
  context: TenantContext,
  catalogue: Catalogue,
  wanted: readonly Revision[],
  announcement: Announcement,
): Promise<number> {
  if (wanted.length === 0) return 0;
  const split = wanted.filter(({ splitOff }) => splitOff);
  const changes = [
    ...wanted.map(({ before, after }) => ({ before, after, note: announcement.note, isAnnounced: true })),
    ...split.map(({ before, splitOff }) => ({
      before: null,
      after: defined(splitOff),
      note: `Zweiter Teil der Buchung ${before.id}. ${announcement.note}`,
      isAnnounced: true,
      skipsWorkflow: true,
    })),
  ];
  // The time that a booking gives up must not be in the way of its own second part.
  await replaceOccupancy(
    context.db,
    split.map(({ before }) => before.pk),
    [],
  );
  const posting = startPosting();
  const stored = await storeChanges(context, catalogue, changes, { posting, mailsDocuments: true });
  const splitOffs = new Map(split.map(({ before }, index) => [before, stored[wanted.length + index]]));
  const revisions = wanted
    .map(({ before }, index) => ({ before, after: defined(stored[index]), splitOff: splitOffs.get(before) }))
    .toSorted((a, b) => (a.after.timeBegin ?? 0) - (b.after.timeBegin ?? 0));

  const mailings = await listMailings(context.db, revisions, announcement.chooseRecipient);
  const mails = await mapInTurns(mailings, (mailing) => mailOf(context, catalogue, announcement, mailing));
  await enqueue(context.db, mailJob, encloseDocuments(mails, posting.issued));
  return mails.length;
}
