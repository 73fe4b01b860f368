import { getRemainingCustomer } from '#backend/people/customers/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import { ledgerEndpoints } from '#common/api/accounting/ledger.ts';
import { defined } from '#common/defined.ts';
import { toEuros } from '#common/domain/money.ts';
import { postCharge, previewDeposit, settleDeposit, takeChargeBack } from './charges.ts';
import { recordPayment, setOffCredit, takePaymentBack, writeOff } from './commands.ts';
import { listPayments, paymentsCsv } from './list.ts';
import { presentCharges, presentPayment } from './presenter.ts';
import { presentAccount } from './statement.ts';

export const ledgerHandlers: Handlers<typeof ledgerEndpoints> = {
  'GET /api/{tenantId}/customers/{id}/account': async (request) => {
    const { db, params, query } = request;
    authorize(request, 'manageFinances', 'read');
    return presentAccount(db, await getRemainingCustomer(db, params.id), query);
  },
  'GET /api/{tenantId}/ledger': (request) => {
    authorize(request, 'manageFinances', 'read');
    return listOfRows({ ...listPayments(request.db, request.query), direction: 'desc' }, request.query);
  },
  'POST /api/{tenantId}/ledger': async (request) =>
    presentPayment(request.db, await recordPayment(request, request.body)),
  'POST /api/{tenantId}/ledger/{id}/reverse': async (request) =>
    presentPayment(request.db, await takePaymentBack(request, request.params.id, request.body)),
  'POST /api/{tenantId}/ledger/set-off': async (request) => ({
    amountEur: toEuros(await setOffCredit(request, request.body)),
  }),
  'POST /api/{tenantId}/ledger/write-off': async (request) =>
    presentPayment(request.db, await writeOff(request, request.body)),
  'POST /api/{tenantId}/charges': async (request) =>
    defined((await presentCharges(request.db, [await postCharge(request, request.body)]))[0]),
  'POST /api/{tenantId}/charges/{id}/reverse': (request) => takeChargeBack(request, request.params.id, request.body),
  'POST /api/{tenantId}/charges/{id}/release': async (request) => ({
    refundEur: toEuros(
      await (request.query.simulate ? previewDeposit : settleDeposit)(request, request.params.id, request.body),
    ),
  }),
  'GET /csv/{tenantId}/payments': (request) => {
    authorize(request, 'manageFinances', 'read');
    return { fileName: 'Zahlungen.csv', content: paymentsCsv(request.db, request.query) };
  },
};
