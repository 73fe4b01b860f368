import { uniq } from 'es-toolkit';
import type { ListedBooking } from '#common/api/booking/bookings.ts';
import type { Card, WorkflowState } from '#common/api/booking/workflow.ts';
import { statusActionLabels } from '#common/domain/workflow.ts';
import type { Actions } from '#desktop/renderer/kit.ts';

export const CARD = 'card';

export type BoardColumn = Pick<WorkflowState, 'id' | 'name' | 'actions'>;

export interface CardMove {
  card: Card;
  to: BoardColumn;
  /** Left out, it goes to the top. */
  afterTaskId?: string;
}

/** What columns and cards need of the board. */
export interface Board {
  /** Those on screen, from left to right. */
  columns: BoardColumn[];
  /** The backlog and the archive too, whether they are shown or not. */
  destinations: BoardColumn[];
  /** On their way to the server, and already drawn where they are going. */
  pending: CardMove[];
  move: (move: CardMove) => void;
  actionsOf: (booking: ListedBooking) => Actions;
  onOpen: (booking: ListedBooking) => void;
}

export const describeActions = ({ actions }: BoardColumn): string =>
  uniq(
    actions.flatMap(({ type, bookingStatus }) =>
      type === 'email' ? 'E-Mail' : bookingStatus.map((status) => statusActionLabels[status]),
    ),
  ).join(', ');

export const withPending = (cards: readonly Card[], columnId: string, pending: readonly CardMove[]): Card[] =>
  pending.reduce(
    (shown, { card, to, afterTaskId }) => {
      const others = shown.filter(({ id }) => id !== card.id);
      if (to.id !== columnId) return others;
      return others.toSpliced(others.findIndex(({ id }) => id === afterTaskId) + 1, 0, card);
    },
    [...cards],
  );

export const cardElement = (id: string): HTMLElement | null => document.querySelector(`[data-card="${id}"] .card-face`);
