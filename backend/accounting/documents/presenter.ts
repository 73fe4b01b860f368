import { group as groupBy } from 'd3-array';
import { pick } from 'es-toolkit';
import { customerIdOf } from '#backend/people/customers/tables.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import type { IssuedDocument } from '#common/api/accounting/documents.ts';
import { eInvoiceGapTexts } from '#common/domain/e-invoice.ts';
import { toEuros } from '#common/domain/money.ts';
import { bookingIdsOf } from './letter.ts';
import type { DocumentHead } from './queries.ts';
import { linesTable, titleOf } from './tables.ts';

export async function presentDocuments(db: TenantDb, documents: readonly DocumentHead[]): Promise<IssuedDocument[]> {
  const pks = documents.map(({ pk }) => pk);
  const rows = await db
    .from(linesTable)
    .whereIn('documentPk', pks)
    .orderBy('pk')
    .select('documentPk', 'bookingId', 'isCancelled');
  const linesOf = groupBy(rows, ({ documentPk }) => documentPk);
  return documents.map((document) => {
    const lines = linesOf.get(document.pk) ?? [];
    const cancelled = lines.filter(({ isCancelled }) => isCancelled);
    return {
      ...pick(document, ['number', 'cashReference', 'kind', 'timeIssued', 'dueDate', 'recipientName', 'refersTo']),
      customerId: document.customerPk === null ? null : customerIdOf(document.customerPk),
      isRefund: Boolean(document.isRefund),
      eInvoiceFormat: document.eInvoiceFormat,
      eInvoiceGaps: document.eInvoiceGaps ? fromJson(document.eInvoiceGaps).map((gap) => eInvoiceGapTexts[gap]) : [],
      title: titleOf(document),
      totalEur: toEuros(document.grossCents),
      taxEur: toEuros(document.taxCents),
      bookingIds: bookingIdsOf(lines),
      cancelledBookingIds: bookingIdsOf(cancelled),
      cancelled: cancelled.length === 0 ? null : cancelled.length < lines.length ? 'partly' : 'wholly',
    };
  });
}
