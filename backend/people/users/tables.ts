import { sharedTable, type Flag } from '#backend/platform/db/table.ts';
import type { User } from '#common/api/people/users.ts';

export interface UserRow extends Omit<User, 'id' | 'isVerified' | 'isSuspended' | 'hasSecondFactor'> {
  /** What everything else refers to, so that the mail address can change or be erased. */
  pk: number;
  mail: string;
  passwordHash: string | null;
  isVerified: Flag;
  isSuspended: Flag;
  hasSecondFactor: Flag;
  isInstanceOwner: Flag;
  mayCreateTenant: Flag;
}

export const usersTable = sharedTable<UserRow>('users');
