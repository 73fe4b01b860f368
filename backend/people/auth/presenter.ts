import { mustSetUpSecondFactor, type Person } from '#backend/platform/actors.ts';
import type { Session } from '#common/api/people/auth.ts';

export const presentSession = (person: Person): Session => ({
  user: person.user,
  permissions: person.permissions,
  mustSetUpSecondFactor: mustSetUpSecondFactor(person),
});
