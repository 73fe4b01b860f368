/** What a door keeps on its phone. */

import { attempt } from 'es-toolkit';
import type { DoorList, DoorStep } from '#common/api/booking/tickets.ts';
import { stored } from '../storage.ts';

const LIST_PREFIX = 'door.list.';

export interface KeptList extends DoorList {
  /** How far the server's clock is ahead of the phone's. */
  clockOffset: number;
}

export const keepList = (token: string): ReturnType<typeof stored<KeptList>> =>
  stored<KeptList>('localStorage', LIST_PREFIX + token);

/** They are kept by event, so that a new link hands in what a withdrawn one could not. They name nobody. */
export const keepSteps = (eventId: string): ReturnType<typeof stored<DoorStep[]>> =>
  stored<DoorStep[]>('localStorage', `door.steps.${eventId}`);

/** The guests' names do not stay on a helper's phone once their link has expired. */
export function forgetExpiredLists(): void {
  // A browser can forbid storage altogether.
  for (const key of (attempt(() => Object.keys(localStorage))[1] ?? []).filter((name) =>
    name.startsWith(LIST_PREFIX),
  )) {
    const kept = stored<KeptList>('localStorage', key);
    if ((kept.read()?.expiresAt ?? 0) <= Date.now()) kept.write(null);
  }
}
