import { randomInt } from 'node:crypto';
import { hashPassword } from '#backend/people/auth/passwords.ts';
import { instanceTable } from '#backend/people/instance/tables.ts';
import { findPersonByPk } from '#backend/people/members/person.ts';
import { insertUser } from '#backend/people/users/commands.ts';
import { inTransaction, systemContext } from '#backend/platform/context.ts';
import { isDuplicateKey } from '#backend/platform/db/errors.ts';
import { toJson } from '#backend/platform/db/table.ts';
import { validated } from '#backend/platform/http/validation.ts';
import type { Services } from '#backend/platform/services.ts';
import type { Settings } from '#backend/platform/settings.ts';
import { StartupError } from '#backend/platform/startup-error.ts';
import { NewPassword, PASSWORD_RULE } from '#common/api/people/accounts.ts';
import { defined } from '#common/defined.ts';

export interface FirstSignIn {
  mail: string;
  /** Null where the operator chose it. */
  password: string | null;
}

const DEFAULT_OWNER = 'admin@musterstadt.example';

/** Easy to copy from a terminal by eye, and about 80 bits strong. */
export function randomPassword(): string {
  const draw = (alphabet: string, length: number): string =>
    Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
  const word = (): string => draw('abcdefghijkmnpqrstuvwxyz', 5);
  return [draw('ABCDEFGHJKLMNPQRSTUVWXYZ', 1) + word(), word(), word(), draw('23456789', 2)].join('-');
}

/** The first owner's password meets the rule of every other. */
export function assertAdminPassword({ adminPassword }: Settings): void {
  try {
    if (adminPassword !== null) validated(NewPassword, adminPassword);
  } catch (cause) {
    throw new StartupError(`ADMIN_PASSWORD ist ungültig. Das ${PASSWORD_RULE}.`, { cause });
  }
}

/** Creates the instance, its first owner and the demo town, all or nothing. Answers null on every later start. */
export async function prepareFirstRun(services: Services): Promise<FirstSignIn | null> {
  const { adminEmail, adminPassword, demoData } = services.settings;
  if (await services.db.shared(instanceTable).first('id')) return null;
  assertAdminPassword(services.settings);

  const mail = (adminEmail ?? DEFAULT_OWNER).trim().toLowerCase();
  const password = adminPassword ?? randomPassword();
  const passwordHash = await hashPassword(password);
  return inTransaction(systemContext(services), async (context) => {
    const { db } = context;
    try {
      await db.insertShared(instanceTable, [
        {
          id: 1,
          allowAllUsersToCreateTenant: 0,
          requiresSecondFactor: 0,
          settings: toJson({}),
          lockCount: 0,
          version: 1,
        },
      ]);
    } catch (error) {
      // Another server was started at the same moment, and was quicker.
      if (isDuplicateKey(error)) return null;
      throw error;
    }
    const name = demoData ? { firstName: 'Alex', lastName: 'Mustermann' } : {};
    const ownerPk = await insertUser(db, { mail, passwordHash, isVerified: 1, isInstanceOwner: 1, ...name });
    if (demoData) {
      const { addDemoTown } = await import('./demo/index.ts');
      const viewer = defined(await findPersonByPk(db, ownerPk));
      await addDemoTown({ ...context, actorRole: 'staff', viewer }, demoData === 'city');
    }
    return { mail, password: adminPassword ? null : password };
  });
}
