/** Sends documents once more, to the address that holds today. */

import { sumBy } from 'es-toolkit';
import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { nameKeyOf } from '#common/domain/words.ts';
import { Problem } from '#common/errors.ts';
import { Ledger, type Source } from '../ledger/ledger.ts';
import { chargesTable, sourcesTable } from '../ledger/tables.ts';
import { noteDocument, type Issued } from './issue.ts';
import { bookingIdsOf, type Letter } from './letter.ts';
import { queueDocumentMails, type Mailable } from './mails.ts';
import { findMailOfToday, withMail } from './recipients.ts';
import { documentsTable, linesTable, type DocumentRow } from './tables.ts';

/** Adds how each document stands now. */
async function withStateOfToday(db: TenantDb, documents: readonly Issued[]): Promise<Mailable[]> {
  const pks = documents.map(({ pk }) => pk);
  const standingPks = await db
    .from(linesTable)
    .whereIn('documentPk', pks)
    .where({ isCancelled: 0 })
    .distinct()
    .pluck('documentPk');
  const open = await db
    .from(chargesTable)
    .whereIn('documentPk', pks)
    .where('openCents', '>', 0)
    .select('documentPk', 'openCents');
  const forgivenPks = await db
    .from(chargesTable)
    .join('allocations', 'allocations.sourcePk', 'charges.sourcePk')
    .join('payments', 'payments.pk', 'paymentPk')
    .whereIn('documentPk', pks)
    .whereIn('payments.kind', ['writeOff', 'waiver'])
    .pluck('documentPk');
  return documents.map((document) => {
    const openCents = sumBy(open, (charge) => (charge.documentPk === document.pk ? charge.openCents : 0));
    return {
      ...document,
      today: {
        openCents,
        isCancelled: !standingPks.includes(document.pk),
        isForgiven: forgivenPks.includes(document.pk),
      },
    };
  });
}

/** Answers the address. */
export async function resendDocument(
  context: TenantContext,
  { pk, content, customerPk }: DocumentRow,
): Promise<string> {
  const { db } = context;
  const letter = fromJson(content);
  const ofCustomer = { customerPk: customerPk ?? 0 };
  const customer = await db.from(customersTable).where({ pk: ofCustomer.customerPk }).first();
  const source = await db
    .from(sourcesTable)
    .where({ ...ofCustomer, kind: 'booking', sourceKey: letter.lines[0]?.bookingId ?? '' })
    .first();
  const mail = findMailOfToday(customer, letter, source);
  if (!mail)
    throw new Problem('booking.wrongState', { detail: 'Für den Empfänger ist keine E-Mail-Adresse hinterlegt.' });
  await queueDocumentMails(db, await withStateOfToday(db, [{ pk, letter: withMail(letter, mail) }]));
  await recordHistory(context, noteDocument(letter, 'documentSent', letter.number));
  return mail;
}

function isMisdirected(ledger: Ledger, letter: Letter, source: Source): boolean {
  // Another name at another address is another person, who must not get the former one's receipt.
  const isSame = (field: 'name' | 'street'): boolean => nameKeyOf(letter.recipient[field]) === nameKeyOf(source[field]);
  return (
    letter.recipient.mail !== source.mail &&
    findMailOfToday(ledger.getCustomer(source.customerPk), letter, source) === source.mail &&
    (isSame('name') || (source.street !== '' && isSame('street')))
  );
}

/**
 * A corrected address gets the invoices and receipts that went to the wrong one and still stand. A document of several
 * bookings waits until all have the new address, which may be that of a stand-in for one date.
 */
export async function forwardDocuments(db: TenantDb, ledger: Ledger, readdressed: readonly Source[]): Promise<void> {
  if (readdressed.length === 0) return;
  const sources = new Map(readdressed.map((source) => [source.sourceKey, source]));
  const rows = await db
    .from(documentsTable)
    .whereIn(
      'pk',
      db
        .from(linesTable)
        .whereIn('bookingId', [...sources.keys()])
        .where({ isCancelled: 0 })
        .select('documentPk'),
    )
    .whereIn(
      'customerPk',
      readdressed.map(({ customerPk }) => customerPk),
    )
    .whereNot({ kind: 'cancellation' })
    .orderBy('pk');
  const misdirected = rows.flatMap(({ pk, content }) => {
    const letter = fromJson(content);
    const source = bookingIdsOf(letter.lines)
      .map((id) => sources.get(id))
      .find(Boolean);
    return source && isMisdirected(ledger, letter, source) ? { pk, letter: withMail(letter, source.mail) } : [];
  });
  const listed = await db
    .from(sourcesTable)
    .where({ kind: 'booking' })
    .whereIn(
      'sourceKey',
      misdirected.flatMap(({ letter }) => bookingIdsOf(letter.lines)),
    )
    .select('sourceKey', 'mail');
  const mails = new Map(listed.map(({ sourceKey, mail }) => [sourceKey, mail]));
  const whole = misdirected.filter(({ letter }) =>
    bookingIdsOf(letter.lines).every((id) => mails.get(id) === letter.recipient.mail),
  );
  if (whole.length > 0) await queueDocumentMails(db, await withStateOfToday(db, whole));
}
