import { useSyncExternalStore } from 'react';
import { localDateOf, MINUTE_MS, type LocalDate } from '#common/domain/time.ts';

function everyMinute(check: () => void): () => void {
  const timer = setInterval(check, MINUTE_MS);
  return () => clearInterval(timer);
}

/** Follows the date, for a screen that stays open overnight. */
export const useToday = (): LocalDate => useSyncExternalStore(everyMinute, () => localDateOf(Date.now()));
