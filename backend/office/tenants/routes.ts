import { listOfferedPaymentApps } from '#backend/accounting/online-payments/choice.ts';
import { listTenantsWithCoupons } from '#backend/booking/coupons/queries.ts';
import { getInstance } from '#backend/people/instance/queries.ts';
import { hasRoomForTenant, tenantOfRow } from '#backend/people/tenants/queries.ts';
import { canSendMail } from '#backend/people/tenants/sender.ts';
import { tenantsTable, type TenantRow } from '#backend/people/tenants/tables.ts';
import type { Context } from '#backend/platform/context.ts';
import type { Handlers } from '#backend/platform/http/handler.ts';
import { listOfRows, type PageQuery } from '#backend/platform/http/paging.ts';
import type { List } from '#backend/platform/http/reply.ts';
import type { PortalTenant, tenantEndpoints } from '#common/api/people/tenants.ts';
import { defined } from '#common/defined.ts';
import { createTenant, saveTenant } from './commands.ts';
import { contentsOf, deleteTenant } from './deletion.ts';
import { presentOwnTenant, presentPublicTenant, presentTenants } from './presenter.ts';

const BY_NAME = ['name', 'id'];

async function listPublicTenants({ db, services }: Context, query: PageQuery): Promise<List<PortalTenant>> {
  const { settings } = await getInstance(db);
  const withCoupons = new Set(await listTenantsWithCoupons(db));
  const present = (rows: TenantRow[]): PortalTenant[] =>
    rows.map(tenantOfRow).map((tenant) => ({
      ...presentPublicTenant(tenant),
      hasMail: canSendMail(services, settings, tenant),
      takesCoupons: tenant.settings.capabilities.includes('coupons') || withCoupons.has(tenant.id),
    }));
  return listOfRows({ rows: db.shared(tenantsTable), orderBy: BY_NAME, present }, query);
}

export const tenantHandlers: Handlers<typeof tenantEndpoints> = {
  'GET /api/tenants': (request) => {
    const { db, query, viewer } = request;
    if (query.publicTenants || !viewer) return listPublicTenants(request, query);
    const { instanceOwner, tenants } = viewer.permissions;
    const rows = db.shared(tenantsTable);
    if (!instanceOwner)
      rows.whereIn(
        'id',
        tenants.map(({ tenantId }) => tenantId),
      );
    const present = (found: TenantRow[]): ReturnType<typeof presentTenants> =>
      presentTenants({ ...request, viewer }, found.map(tenantOfRow));
    return listOfRows({ rows, orderBy: BY_NAME, present }, query);
  },
  'GET /api/tenants/public': (request) => listPublicTenants(request, request.query),
  'GET /api/tenants/count/check': hasRoomForTenant,
  'GET /api/tenants/{tenantId}': async (request) => defined((await presentTenants(request, [request.tenant]))[0]),
  'GET /api/tenants/{tenantId}/payment-apps': listOfferedPaymentApps,
  'GET /api/tenants/{tenantId}/contents': ({ db }) => contentsOf(db),
  'DELETE /api/tenants/{tenantId}': (request) =>
    deleteTenant({ ...request, db: request.services.db }, request.tenant.id, request.query.expectedBookings),
  'POST /api/tenants': async (request) => presentOwnTenant(request.db, await createTenant(request, request.body)),
  'PUT /api/tenants': async (request) => presentOwnTenant(request.db, await saveTenant(request, request.body)),
};
