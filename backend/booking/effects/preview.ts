/** What a change to bookings would bring about. The change itself is run and taken back, so no rule is written twice. */

import { group as groupBy } from 'd3-array';
import { pick, sum, uniq } from 'es-toolkit';
import { documentsListing } from '#backend/accounting/documents/queries.ts';
import type { DocumentRow } from '#backend/accounting/documents/tables.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import type { BookingMail, Effects } from '#common/api/booking/booking-desk.ts';
import { defined } from '#common/defined.ts';
import { occupies } from '#common/domain/booking-state.ts';
import { toEuros } from '#common/domain/money.ts';
import type { Revision } from '../bookings/announcement.ts';
import { listBookingMails } from '../bookings/sent-mails.ts';
import { findBookings } from '../records/queries.ts';
import type { BookingRecord } from '../records/record.ts';

interface Papers {
  documents: Pick<DocumentRow, 'pk' | 'kind' | 'grossCents'>[];
  mails: BookingMail[];
}

async function readPapers(db: TenantDb, bookings: readonly BookingRecord[]): Promise<Papers> {
  return {
    documents: await documentsListing(
      db,
      bookings.map(({ id }) => id),
    )
      .orderBy('pk')
      .select('pk', 'kind', 'grossCents'),
    mails: await listBookingMails(
      db,
      bookings.map(({ pk }) => pk),
    ),
  };
}

function subtractPapers(all: Papers, former: Papers): Papers {
  const documentPks = new Set(former.documents.map(({ pk }) => pk));
  const mailIds = new Set(former.mails.map(({ id }) => id));
  return {
    documents: all.documents.filter(({ pk }) => !documentPks.has(pk)),
    mails: all.mails.filter(({ id }) => !mailIds.has(id)),
  };
}

function presentEffects(revisions: readonly Revision[], { documents, mails }: Papers): Effects {
  const count = (holds: (revision: Revision) => boolean): number => revisions.filter(holds).length;
  return {
    versions: revisions.map(({ before }) => pick(before, ['id', 'version'])),
    released: count(({ before, after }) => before.state === 'requested' && after.state === 'confirmed'),
    revived: count(({ before, after }) => !occupies(before.state) && occupies(after.state)),
    vouchedFor: count(({ before, after }) => before.isUnproved && !after.isUnproved),
    declined: count(({ before, after }) => occupies(before.state) && after.state === 'declined'),
    cancelled: count(({ before, after }) => occupies(before.state) && after.state === 'cancelled'),
    paidEur: toEuros(sum(revisions.map(({ before, after }) => after.paidCents - before.paidCents))),
    documents: [...groupBy(documents, ({ kind }) => kind)].map(([kind, ofKind]) => ({
      kind,
      count: ofKind.length,
      grossEur: toEuros(Math.abs(sum(ofKind.map(({ grossCents }) => grossCents)))),
    })),
    mailsTo: uniq(mails.map(({ to }) => to).filter(Boolean)),
  };
}

/** `change` answers the stored bookings that it has changed. It is refused here as it would be for real. */
export const previewChange = <Context extends TenantContext>(
  outer: Context,
  change: (context: Context) => Promise<BookingRecord[]>,
): Promise<{ changed: BookingRecord[]; effects: Effects }> =>
  inTransaction(outer, async (context) => {
    const { db } = context;
    const [changed, papers] = await db.tryOut(async () => {
      const bookings = await change(context);
      return [bookings, await readPapers(db, bookings)] as const;
    });

    const stored = await findBookings(
      db,
      changed.map(({ id }) => id),
    );
    const revisions = changed.map((after) => ({ before: defined(stored.find(({ pk }) => pk === after.pk)), after }));
    return { changed, effects: presentEffects(revisions, subtractPapers(papers, await readPapers(db, changed))) };
  });
