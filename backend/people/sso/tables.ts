import { sharedTable } from '#backend/platform/db/table.ts';

/** Ties an account to the provider's own name for its user, which stays when their mail address changes. */
export interface IdentityRow {
  userPk: number;
  issuerHash: string;
  subjectHash: string;
}

/** What a session that began at the provider keeps of it. It goes with the session. */
export interface GrantRow {
  tokenHash: string;
  /** Both are sealed. */
  signOutUrl: string;
  refreshToken: string;
  /** When the provider is next asked whether the session and its roles still stand. */
  checkAt: number;
}

export const identitiesTable = sharedTable<IdentityRow>('sso_identities');
export const grantsTable = sharedTable<GrantRow>('sso_grants');
