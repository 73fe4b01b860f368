import type { Services } from '#backend/platform/services.ts';
import { Problem } from '#common/errors.ts';
import { getInstance } from '../instance/queries.ts';
import { activeKeycloak } from '../instance/settings.ts';
import type { Keycloak } from './keycloak.ts';

export async function getProvider({ db, secrets, settings }: Services): Promise<Keycloak> {
  const application = activeKeycloak((await getInstance(db)).settings);
  if (!application) throw new Problem('sso.inactive');
  const { Keycloak } = await import('./keycloak.ts');
  return new Keycloak({ ...application, privateClientSecret: secrets.open(application.privateClientSecret) }, settings);
}
