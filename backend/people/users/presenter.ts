import type { User } from '#common/api/people/users.ts';
import type { UserRow } from './tables.ts';

export const presentUser = (row: UserRow): User => ({
  id: row.mail,
  firstName: row.firstName,
  lastName: row.lastName,
  company: row.company,
  phone: row.phone,
  address: row.address,
  zipCode: row.zipCode,
  city: row.city,
  isVerified: Boolean(row.isVerified),
  isSuspended: Boolean(row.isSuspended),
  authType: row.authType,
  hasSecondFactor: Boolean(row.hasSecondFactor),
  created: row.created,
  version: row.version,
});
