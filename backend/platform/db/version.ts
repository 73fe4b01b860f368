import { Problem } from '#common/errors.ts';

/** Refuses a save that was made from an older read. A save that names no version overwrites. */
export function assertCurrent(stored: { version: number }, input: { version?: number }): void {
  if (input.version !== undefined && input.version !== stored.version) throw new Problem('entity.stale');
}
