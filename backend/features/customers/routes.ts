import { authorize } from '#backend/authorize.ts';
import type { TenantContext } from '#backend/context.ts';
import type { Handlers } from '#backend/http/handler.ts';
import { listOfRows } from '#backend/http/paging.ts';
import type { customerEndpoints } from '#common/api/customers.ts';
import { historyOf } from '../history/queries.ts';
import { deleteCustomer, mergeCustomers, saveCustomer } from './commands.ts';
import { customerList } from './list.ts';
import { presentCustomer } from './presenter.ts';
import { getCustomer } from './queries.ts';
import { customerIdOf, type CustomerRow } from './tables.ts';

function readCustomer(context: TenantContext, id: string): Promise<CustomerRow> {
  authorize(context, 'manageBookings', 'read');
  return getCustomer(context.db, id);
}

export const customerHandlers: Handlers<typeof customerEndpoints> = {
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
