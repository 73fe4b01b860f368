import { getCustomer } from '#backend/people/customers/queries.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows } from '#backend/platform/http/paging.ts';
import type { sepaEndpoints } from '#common/api/accounting/sepa.ts';
import { defined } from '#common/defined.ts';
import { runKindLabels } from '#common/domain/bank.ts';
import { deleteBankAccount, presentBankAccount, saveBankAccount } from '../bank-accounts/commands.ts';
import { previewRun } from './candidates.ts';
import { typesetMandateForm } from './mandate-form.ts';
import { presentOrder, presentRun } from './presenter.ts';
import { discardRun, executeRun, getRun, listOrders, makeRun, writeRunFile } from './runs.ts';
import { runsTable, type RunRow } from './tables.ts';

export const sepaHandlers: Handlers<typeof sepaEndpoints> = {
  'GET /api/{tenantId}/customers/{id}/bank-account': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return { account: await presentBankAccount(request, (await getCustomer(request.db, request.params.id)).pk) };
  },
  'PUT /api/{tenantId}/customers/{id}/bank-account': async (request) => {
    authorize(request, 'manageFinances', 'update');
    return defined(await presentBankAccount(request, await saveBankAccount(request, request.params.id, request.body)));
  },
  'DELETE /api/{tenantId}/customers/{id}/bank-account': (request) => {
    authorize(request, 'manageFinances', 'update');
    return deleteBankAccount(request, request.params.id, request.query);
  },
  'GET /api/{tenantId}/customers/{id}/mandate-form': async (request) => {
    authorize(request, 'manageFinances', 'read');
    return typesetMandateForm(request, await getCustomer(request.db, request.params.id));
  },
  'GET /api/{tenantId}/sepa-runs/preview': (request) => {
    authorize(request, 'manageFinances', 'read');
    return previewRun(request, request.query);
  },
  'POST /api/{tenantId}/sepa-runs': async (request) => {
    authorize(request, 'manageFinances', 'update');
    return presentRun(await makeRun(request, request.body));
  },
  'GET /api/{tenantId}/sepa-runs': (request) => {
    authorize(request, 'manageFinances', 'read');
    const present = (rows: RunRow[]): ReturnType<typeof presentRun>[] => rows.map(presentRun);
    return listOfRows({ rows: request.db.from(runsTable), orderBy: ['pk'], direction: 'desc', present }, request.query);
  },
  'GET /api/{tenantId}/sepa-runs/{id}/orders': async (request) => {
    const { db, params, services } = request;
    authorize(request, 'manageFinances', 'read');
    return (await listOrders(db, await getRun(db, params.id))).map((order) => presentOrder(services.secrets, order));
  },
  'GET /api/{tenantId}/sepa-runs/{id}/xml': async (request) => {
    authorize(request, 'manageFinances', 'update');
    const run = await getRun(request.db, request.params.id);
    return { fileName: `${runKindLabels[run.kind]} ${run.id}.xml`, content: await writeRunFile(request, run) };
  },
  'POST /api/{tenantId}/sepa-runs/{id}/execute': async (request) => {
    authorize(request, 'manageFinances', 'update');
    return presentRun(await executeRun(request, request.params.id));
  },
  'POST /api/{tenantId}/sepa-runs/{id}/discard': async (request) => {
    authorize(request, 'manageFinances', 'update');
    return presentRun(await discardRun(request, request.params.id));
  },
};
