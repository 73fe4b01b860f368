import { group as groupBy } from 'd3-array';
import type { BookingRecord } from '#backend/booking/records/record.ts';
import { bookingRowOf } from '#backend/booking/records/rows.ts';
import { bookingsTable } from '#backend/booking/records/tables.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { NewRow, TenantDb } from '#backend/platform/db/db.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { recordHistory } from '#backend/platform/history/commands.ts';
import { countersTable } from '#backend/platform/system/tables.ts';
import { pathOf } from '#common/client.ts';
import { defined } from '#common/defined.ts';
import {
  documentNameOf,
  documentNumberOf,
  prefixOf,
  type DocumentKind,
  type Ledger,
} from '#common/domain/documents.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { localYearOf } from './counts.ts';
import { dropHolds } from './held.ts';
import { bookingIdsOf, grossOf, letterOf, taxOf, type Draft, type Letter } from './letter.ts';
import { documentsTable, linesTable, titleOf, type DocumentRow } from './tables.ts';
import { freezeTemplate } from './templates.ts';

export interface Issued {
  pk: number;
  letter: Letter;
}

/** The order in which counters are locked. A correction is also read before what replaces it. */
const KINDS: DocumentKind[] = ['cancellation', 'invoice', 'receipt'];

/** Takes the next `count` numbers and answers the first. The row stays locked until the commit, so none is lost. */
async function takeNumbers(db: TenantDb, kind: DocumentKind, year: number, count: number): Promise<number> {
  await db
    .acrossTenants(countersTable)
    .insert({ tenantId: db.tenantId, kind, year, lastNumber: count })
    .onConflict()
    .merge({ lastNumber: db.knex.raw('lastNumber + ?', [count]) });
  return defined(await db.from(countersTable).where({ kind, year }).first()).lastNumber - count + 1;
}

const ledgerOf = ({ kind, refersTo }: Draft): Ledger =>
  (kind === 'cancellation' ? refersTo?.kind : kind) === 'receipt' ? 'receipt' : 'invoice';

async function issueOfKind(
  context: TenantContext,
  kind: DocumentKind,
  drafts: Draft[],
  now: number,
): Promise<Issued[]> {
  const { db, tenant } = context;
  const templateDigest = await freezeTemplate(context, kind);
  const year = localYearOf(now);
  const first = await takeNumbers(db, kind, year, drafts.length);
  const letters = drafts.map((draft, index) =>
    letterOf(tenant, draft, documentNumberOf(prefixOf(tenant.settings, kind), year, first + index), now),
  );
  const rows = letters.map((letter, index): NewRow<DocumentRow> => ({
    kind,
    ledger: ledgerOf(letter),
    year,
    sequence: first + index,
    number: letter.number,
    timeIssued: now,
    dueDate: letter.dueDate,
    recipientName: bookerNameOf(letter.recipient),
    grossCents: grossOf(letter.lines),
    taxCents: taxOf(letter.lines),
    content: toJson(letter),
    templateDigest,
    blobPk: null,
  }));
  const firstPk = await db.insert(documentsTable, rows);
  const pks =
    rows.length === 1
      ? [firstPk]
      : await db
          .from(documentsTable)
          .where({ kind, year })
          .where('sequence', '>=', first)
          .orderBy('sequence')
          .pluck('pk');
  return letters.map((letter, index) => ({ pk: defined(pks[index]), letter }));
}

/** Changes the given records too, because their caller is about to answer with them. */
async function listOnBookings(
  context: TenantContext,
  bookings: readonly BookingRecord[],
  issued: Issued[],
): Promise<void> {
  const { db, tenant } = context;
  const mentions = issued.flatMap(({ letter }) => bookingIdsOf(letter.lines).map((id) => ({ id, letter })));
  const mentionsOf = groupBy(mentions, ({ id }) => id);
  const concerned = bookings.filter(({ id }) => mentionsOf.has(id));
  for (const booking of concerned) {
    const attachments = defined(mentionsOf.get(booking.id)).map(({ id, letter }) => ({
      title: titleOf(letter),
      type: letter.kind,
      url: pathOf('GET /api/{tenantId}/bookings/{id}/receipt/{title}', {
        params: { tenantId: tenant.id, id, title: titleOf(letter) },
      }),
      accepted: false,
      timeCreated: letter.timeIssued,
    }));
    booking.attachments = [...booking.attachments, ...attachments];
  }
  await db.overwrite(
    bookingsTable,
    concerned.map((booking) => ({ ...bookingRowOf(booking), pk: booking.pk })),
  );
  await recordHistory(
    context,
    mentions.map(({ id, letter }) => ({
      action: 'booking.documentIssued',
      subjectId: id,
      note: documentNameOf(letter),
    })),
  );
}

/** Numbers and freezes documents. The caller is in a transaction and has locked `bookings`, which they are about. */
export async function issueDocuments(
  context: TenantContext,
  bookings: readonly BookingRecord[],
  drafts: readonly Draft[],
  now = Date.now(),
): Promise<Issued[]> {
  const issued: Issued[] = [];
  for (const kind of KINDS) {
    const ofKind = drafts.filter((draft) => draft.kind === kind);
    if (ofKind.length > 0) issued.push(...(await issueOfKind(context, kind, ofKind, now)));
  }
  await context.db.insert(
    linesTable,
    issued.flatMap(({ pk, letter: { kind, lines } }) =>
      lines.map((line) => ({ ...line, documentPk: pk, standsAs: kind === 'cancellation' ? null : kind })),
    ),
  );
  await dropHolds(
    context.db,
    drafts.filter(({ kind }) => kind === 'invoice'),
  );
  await listOnBookings(context, bookings, issued);
  return issued;
}
