import { useQuery } from '@tanstack/react-query';
import type { Offer } from '#common/api/offers/catalogue.ts';
import type { PortalTenant } from '#common/api/people/tenants.ts';
import { api } from '#portal/api.ts';

export const offerQuery = (id: string): { queryKey: string[]; queryFn: () => Promise<Offer> } => ({
  queryKey: ['offer', id],
  queryFn: () => api('GET /api/catalogue/{id}', { params: { id } }),
});

export const tenantsQuery = {
  queryKey: ['tenants'],
  queryFn: (): Promise<PortalTenant[]> => api('GET /api/tenants/public'),
};

export const useTenant = (tenantId: string): PortalTenant | undefined =>
  useQuery(tenantsQuery).data?.find(({ id }) => id === tenantId);

/** Whether a tenant's mails reach anyone. */
export const useHasMail = (tenantId: string): boolean => useTenant(tenantId)?.hasMail ?? true;
