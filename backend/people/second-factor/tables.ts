import { sharedTable } from '#backend/platform/db/table.ts';

export interface SecondFactorRow {
  userPk: number;
  sealedSecret: string;
  /** The half minute of the last code that was taken. No code of this or an earlier one works again. */
  lastStep: number;
  /** Since the last right one. */
  wrongCodes: number;
  pausedUntil: number;
}

/** A secret that was shown, and that no code has confirmed yet. */
interface DraftRow {
  userPk: number;
  sealedSecret: string;
  expiresAt: number;
}

interface RecoveryCodeRow {
  userPk: number;
  codeHash: string;
}

export const secondFactorsTable = sharedTable<SecondFactorRow>('second_factors');
export const draftsTable = sharedTable<DraftRow>('second_factor_drafts');
export const recoveryCodesTable = sharedTable<RecoveryCodeRow>('recovery_codes');
