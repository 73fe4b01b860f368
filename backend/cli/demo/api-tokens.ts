import { createApiToken } from '#backend/people/api-tokens/commands.ts';
import { addMonths, localDateOf } from '#common/domain/time.ts';
import type { DemoTown } from './town.ts';

/** The token itself is thrown away, so nobody can use it. */
export async function addApiToken({ sport }: DemoTown): Promise<void> {
  await createApiToken(sport, {
    name: 'Heizungssteuerung',
    roleId: `${sport.tenant.id}-caretaker`,
    validUntil: addMonths(localDateOf(Date.now()), 12),
  });
}
