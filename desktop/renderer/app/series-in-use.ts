import { client } from './api.ts';

/** A tenant with series works with clubs, and so finds what that takes in the menu without turning it on. */
export const hasSeries = async (tenantId: string): Promise<boolean> =>
  (await client('GET /api/{tenantId}/series-in-use', { params: { tenantId } })).isInUse;
