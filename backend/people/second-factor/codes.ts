/** The two kinds of code: an authenticator app's (RFC 6238), and recovery codes. */

import { randomInt } from 'node:crypto';
import { attempt } from 'es-toolkit';
import { Secret, TOTP } from 'otpauth';
import type { Secrets } from '#backend/platform/secrets.ts';
import { digestOf } from '#backend/platform/tokens.ts';
import { groupInFours } from '#common/domain/second-factor.ts';

const RECOVERY_CODES = 10;
/** Without the signs that are mistaken for each other on paper. */
const RECOVERY_SIGNS = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
/** 80 bits cannot be found from a plain digest, so the codes need no key and outlast a lost one. */
const RECOVERY_LENGTH = 16;

/** Apps and our own list show codes in groups. */
export const tidyCode = (typed: string): string => typed.replace(/[\s-]/g, '').toUpperCase();

export const isAppCode = (code: string): boolean => /^\d{6}$/.test(code);

export const isRecoveryCode = (code: string): boolean => code.length === RECOVERY_LENGTH;

export const makeAppSecret = (): string => new Secret({ size: 20 }).base32;

export const buildAppAddress = (secret: string, issuer: string, label: string): string =>
  new TOTP({ secret, issuer, label }).toString();

/** Null if it was sealed with a key that has been lost. */
export const openAppSecret = (secrets: Secrets, sealed: string): string | null =>
  attempt(() => secrets.open(sealed))[1];

/** The half minute that a code belongs to, or null. A phone's clock may be off by one. */
export function findStep(secret: string, code: string): number | null {
  if (!isAppCode(code)) return null;
  const timestamp = Date.now();
  const totp = new TOTP({ secret });
  const offset = totp.validate({ token: code, timestamp, window: 1 });
  return offset === null ? null : totp.counter({ timestamp }) + offset;
}

export function makeRecoveryCodes(): string[] {
  const pickSign = (): string => RECOVERY_SIGNS.charAt(randomInt(RECOVERY_SIGNS.length));
  const makeCode = (): string => groupInFours(Array.from({ length: RECOVERY_LENGTH }, pickSign).join(''), '-');
  return Array.from({ length: RECOVERY_CODES }, makeCode);
}

export const hashRecoveryCode = (userPk: number, code: string): string => digestOf(`${userPk} ${tidyCode(code)}`);
