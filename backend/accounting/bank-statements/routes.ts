import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { BankEntry, bankStatementEndpoints } from '#common/api/accounting/bank-statements.ts';
import { defined } from '#common/defined.ts';
import { presentPayments } from '../payments/presenter.ts';
import { assignEntry, confirmEntry, reopenEntry, setEntriesAside } from './commands.ts';
import { readFiles, takeStatements } from './importing.ts';
import { findEntryPayments, getEntry, listEntries, presentEntries } from './queries.ts';
import type { EntryRow } from './tables.ts';

const MOST_PAYMENTS_SHOWN = 100;

async function changeEntry(context: TenantContext, change: () => Promise<EntryRow>): Promise<BankEntry> {
  authorize(context, 'manageFinances', 'update');
  return defined((await presentEntries(context, [await change()]))[0]);
}

export const bankStatementHandlers: Handlers<typeof bankStatementEndpoints> = {
  'POST /api/{tenantId}/bank-statements': async (request) => {
    const { file, acceptsWarnings } = request.body;
    authorize(request, 'manageFinances', 'update');
    return takeStatements(request, file.name, await readFiles(file.content), { ...request.query, acceptsWarnings });
  },
  'GET /api/{tenantId}/bank-entries': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return listOfRows(await listEntries(request, request.query), request.query);
  },
  'GET /api/{tenantId}/bank-entries/{id}/payments': async (request) => {
    const { db, params } = request;
    authorize(request, 'manageFinances', 'read');
    return presentPayments(db, await findEntryPayments(db, await getEntry(db, params.id), MOST_PAYMENTS_SHOWN));
  },
  'POST /api/{tenantId}/bank-entries/{id}/confirm': (request) =>
    changeEntry(request, () => confirmEntry(request, request.params.id, request.body.proposal)),
  'POST /api/{tenantId}/bank-entries/{id}/assign': (request) =>
    changeEntry(request, () => assignEntry(request, request.params.id, request.body)),
  'POST /api/{tenantId}/bank-entries/{id}/reopen': (request) =>
    changeEntry(request, () => reopenEntry(request, request.params.id, request.query.expectedPaymentId)),
  'POST /api/{tenantId}/bank-entries/set-aside': (request) => {
    authorize(request, 'manageFinances', 'update');
    return setEntriesAside(request, request.body);
  },
};
