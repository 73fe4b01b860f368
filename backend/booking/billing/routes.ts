import { pdfOf } from '#backend/accounting/documents/pdf/store.ts';
import { presentDocuments } from '#backend/accounting/documents/presenter.ts';
import { documentsListing, HEAD_COLUMNS } from '#backend/accounting/documents/queries.ts';
import { resendDocument } from '#backend/accounting/documents/resending.ts';
import { titleOf } from '#backend/accounting/documents/tables.ts';
import { listStanding } from '#backend/accounting/ledger/charging.ts';
import { Ledger, sumCents } from '#backend/accounting/ledger/ledger.ts';
import { listMoney } from '#backend/accounting/ledger/paying.ts';
import { readSources } from '#backend/accounting/ledger/queries.ts';
import { listClaims, sumClaims } from '#backend/accounting/ledger/settling.ts';
import { presentCharges, presentPaymentsFor } from '#backend/accounting/payments/presenter.ts';
import { inTransaction, type TenantContext } from '#backend/platform/context.ts';
import type { Handler, Handlers } from '#backend/platform/http/handler.ts';
import { billingEndpoints } from '#common/api/booking/billing.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { findBookings, getBooking } from '../records/queries.ts';
import { balanceOf, type BookingRecord } from '../records/record.ts';
import { authorizeOnBooking } from '../records/rights.ts';
import { findInvoiceHold, requestDocument } from './documents.ts';
import { getDocument } from './visibility.ts';

const requesting =
  (kind: 'invoice' | 'receipt'): Handler<'POST /api/{tenantId}/bookings/{id}/receipt'> =>
  async (request) =>
    defined(
      (await presentDocuments(request.db, [await requestDocument(request, request.params.id, kind, request.query)]))[0],
    );

async function readMoney(
  request: TenantContext & { params: { id: string } },
): Promise<{ ledger: Ledger; booking: BookingRecord }> {
  const booking = await getBooking(request, request.params.id);
  return { booking, ledger: await readSources(request.db, booking.id, booking.customerPk) };
}

export const billingHandlers: Handlers<typeof billingEndpoints> = {
  'GET /api/{tenantId}/bookings/{id}/ledger': async (request) => {
    const { ledger } = await readMoney(request);
    return presentPaymentsFor(request.db, ledger, ledger.sources);
  },
  'GET /api/{tenantId}/bookings/{id}/balance': async (request) => {
    const { ledger, booking } = await readMoney(request);
    const added = listClaims(ledger.sources).filter(({ charge }) => charge.lineKey === null || charge.kind !== 'usage');
    return {
      balanceEur: toEuros(balanceOf(booking) + sumClaims(added)),
      refundableEur: toEuros(sumCents(listMoney(ledger.sources))),
    };
  },
  'GET /api/{tenantId}/bookings/{id}/charges': async (request) => {
    const { sources } = (await readMoney(request)).ledger;
    const standing = sources.flatMap((source) => listStanding(source).map((charge) => ({ source, charge })));
    return presentCharges(
      request.db,
      standing.filter(({ charge }) => charge.lineKey === null || charge.kind !== 'usage'),
    );
  },
  'GET /api/{tenantId}/bookings/{id}/documents': async (request) => {
    const { id } = await getBooking(request, request.params.id);
    return presentDocuments(
      request.db,
      await documentsListing(request.db, [id])
        .orderBy('pk')
        .select(...HEAD_COLUMNS),
    );
  },
  'GET /api/{tenantId}/bookings/{id}/invoice-hold': async (request) =>
    findInvoiceHold(request.db, await getBooking(request, request.params.id)),
  'POST /api/{tenantId}/bookings/{id}/receipt': requesting('receipt'),
  'POST /api/{tenantId}/bookings/{id}/invoice': requesting('invoice'),
  'GET /api/{tenantId}/bookings/{id}/receipt/{title}': async (request) => {
    const { db, params } = request;
    const document = await getDocument(request, (await findBookings(db, [params.id]))[0], params.title);
    return { fileName: titleOf(document), content: await pdfOf(db, document) };
  },
  'POST /api/{tenantId}/bookings/{id}/receipt/{title}/send': (request) =>
    inTransaction(request, async (context) => {
      const booking = await getBooking(context, request.params.id);
      authorizeOnBooking(context, 'update', booking, 'manageFinances');
      return { mail: await resendDocument(context, await getDocument(context, booking, request.params.title)) };
    }),
};
