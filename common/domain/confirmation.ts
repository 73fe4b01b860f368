/** When a booker may be mailed how their booking stands. */

import { occupies, stateLabels, type BookingState } from './booking-state.ts';

interface Standing {
  state: BookingState;
  mail: string;
  holdUntil: number | null;
  isUnproved: boolean;
}

export const isOver = ({ timeEnd }: { timeEnd: number | null }, now: number): boolean =>
  timeEnd !== null && timeEnd <= now;

/** Why staff cannot send the confirmation again, or null if they can. */
export function findConfirmationObstacle({ state, mail, holdUntil, isUnproved }: Standing): string | null {
  if (!occupies(state)) return `Die Buchung ist ${stateLabels[state]}.`;
  if (!mail) return 'Für die Buchung ist keine E-Mail-Adresse hinterlegt.';
  if (isUnproved) return 'Die E-Mail-Adresse ist noch nicht bestätigt.';
  return holdUntil === null ? null : 'Die Buchung wartet noch auf ihre Online-Zahlung.';
}
