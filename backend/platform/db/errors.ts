import { Problem } from '#common/errors.ts';

const errnoOf = (error: unknown): number | undefined => (error as { errno?: number } | null)?.errno;

const DUPLICATE_KEY = 1062;
const MISSING_REFERENCE = 1452;
const LOCK_TIMEOUT = 1205;
const DEADLOCK = 1213;

/** Too many connections, a cluster node without a majority, shutting down, a failed commit, a killed connection. */
const AWAY = [1040, 1047, 1053, 1180, 1927];

/** A file, the disk or a table cannot grow, in the words of either engine. */
const FULL = [3, 1021, 1026, 1114, 3675];
/** The database only reads, as a replica does, or a provider's database that has used up its space. */
const READ_ONLY = [1290, 1836];

/** Thrown inside a transaction when what was read before a lock turns out to be outdated. */
export class RetryTransaction extends Error {}

export const isDuplicateKey = (error: unknown): boolean => errnoOf(error) === DUPLICATE_KEY;

/** For the `catch` of an insert whose key a rival may have just taken, which the next attempt then sees. */
export function retryIfTaken(error: unknown): never {
  throw isDuplicateKey(error) ? new RetryTransaction() : error;
}

export const isMissingReference = (error: unknown): boolean => errnoOf(error) === MISSING_REFERENCE;

/** For the `catch` of a write that names a row which a rival may have just deleted, as a merge does with a customer. */
export function retryIfGone(error: unknown): never {
  throw isMissingReference(error) ? new RetryTransaction() : error;
}

export const isLockTimeout = (error: unknown): boolean => errnoOf(error) === LOCK_TIMEOUT;

export const isWorthRetrying = (error: unknown): boolean =>
  error instanceof RetryTransaction || errnoOf(error) === DEADLOCK || isLockTimeout(error);

/** The answer once a transaction has been tried often enough. */
export const serverBusy = (): Problem => new Problem('server.busy', { retryAfter: 1 });

export function isWriteRefused(error: unknown): boolean {
  // Any other failure of a file comes under one number, with the system's own in its text: 28 is "No space left".
  const isOutOfSpace = errnoOf(error) === 1030 && /error 28\b/.test((error as Error).message);
  return isOutOfSpace || [...FULL, ...READ_ONLY].includes(errnoOf(error) ?? 0);
}

/** The database is away, or out of connections or space, which is not the request's fault and may pass. */
export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    (error as { fatal?: boolean }).fatal === true ||
    error.name === 'KnexTimeoutError' ||
    isWriteRefused(error) ||
    AWAY.includes(errnoOf(error) ?? 0)
  );
}

/** What adding a table, column, index or constraint a second time ends in, and dropping or renaming one a second time. */
const ALREADY_APPLIED = [1050, 1051, 1054, 1060, 1061, 1091, 1826, 3822];

export const isAlreadyApplied = (error: unknown): boolean => ALREADY_APPLIED.includes(errnoOf(error) ?? 0);
