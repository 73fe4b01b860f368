import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { getCustomer } from '#backend/people/customers/queries.ts';
import { customerIdOf, type CustomerRow } from '#backend/people/customers/tables.ts';
import { authorize } from '#backend/platform/authorize.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { historyOf } from '#backend/platform/history/queries.ts';
import { csvOf } from '#backend/platform/http/csv.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { batchesOf, listOfRows } from '#backend/platform/http/paging.ts';
import type { customerEndpoints } from '#common/api/people/customers.ts';
import { localDateOf } from '#common/domain/time.ts';
import { workbookOf } from '../exports/workbook.ts';
import { deleteCustomer, mergeCustomers, saveCustomer } from './commands.ts';
import { listCustomerColumns } from './export-columns.ts';
import { customerList } from './list.ts';
import { presentCustomer } from './presenter.ts';

function readCustomer(context: TenantContext, id: string): Promise<CustomerRow> {
  authorize(context, 'manageBookings', 'read');
  return getCustomer(context.db, id);
}

const nameExport = (extension: string): string => `Kunden ${localDateOf(Date.now())}.${extension}`;

export const customerHandlers: Handlers<typeof customerEndpoints> = {
  'GET /csv/{tenantId}/customers': async (request) => {
    authorize(request, 'manageBookings', 'read');
    const columns = listCustomerColumns(await catalogueOf(request.db));
    const batches = batchesOf(customerList(request.db, request.query.search));
    return { fileName: nameExport('csv'), content: csvOf(columns, batches) };
  },
  'GET /excel/{tenantId}/customers': async (request) => {
    authorize(request, 'manageBookings', 'read');
    const leaving = new AbortController();
    request.http.res.once('close', () => leaving.abort());
    const columns = listCustomerColumns(await catalogueOf(request.db));
    const batches = batchesOf(customerList(request.db, request.query.search));
    const workbook = { sheetName: 'Kunden', columns, batches };
    return { fileName: nameExport('xlsx'), content: await workbookOf(workbook, leaving.signal) };
  },
  'GET /api/{tenantId}/customers': (request) => {
    authorize(request, 'manageBookings', 'read');
    return listOfRows(customerList(request.db, request.query.search), request.query);
  },
  'GET /api/{tenantId}/customers/{id}': async (request) =>
    presentCustomer(request.db, await readCustomer(request, request.params.id)),
  'GET /api/{tenantId}/customers/{id}/history': async (request) =>
    historyOf(request.db, 'customer', customerIdOf((await readCustomer(request, request.params.id)).pk)),
  'PUT /api/{tenantId}/customers': async (request) =>
    presentCustomer(request.db, await saveCustomer(request, request.body)),
  'POST /api/{tenantId}/customers/{id}/merge': async (request) =>
    presentCustomer(request.db, await mergeCustomers(request, request.params.id, request.body)),
  'DELETE /api/{tenantId}/customers/{id}': (request) => deleteCustomer(request, request.params.id, request.query),
};
