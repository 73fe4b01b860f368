import type { CSSProperties, PointerEvent, ReactNode } from 'react';
import type { PlanWish } from '#common/api/office/season-plan.ts';
import { formatCount, formatNumber } from '#common/domain/format.ts';
import { nameWish, type SeasonWeek } from '#common/domain/season-week.ts';
import { findRankColor } from './board-model.ts';

const MOST_LISTED = 300;

interface Props {
  week: SeasonWeek;
  wishes: readonly PlanWish[];
  emptyText: string;
  onPick: (wish: PlanWish) => void;
  onPress: (press: PointerEvent, wish: PlanWish) => void;
}

/** By rank, and within a rank those without any time first. */
export function WishList({ week, wishes, emptyText, onPick, onPress }: Props): ReactNode {
  const countTimes = (wish: PlanWish): number => week.listTimes(wish).length;
  const sorted = wishes.toSorted(
    (a, b) => a.rank - b.rank || countTimes(a) - countTimes(b) || a.lotNumber - b.lotNumber,
  );
  if (sorted.length === 0) return <p className="muted">{emptyText}</p>;
  return (
    <>
      <ul className="season-list">
        {sorted.slice(0, MOST_LISTED).map((wish) => (
          <li key={wish.id}>
            <button
              type="button"
              className="season-entry"
              style={{ '--edge': findRankColor(wish.rank) } as CSSProperties}
              onPointerDown={(press) => onPress(press, wish)}
              onClick={() => onPick(wish)}
            >
              {nameWish(wish)}
              <span className="muted">
                Rang {wish.rank} · {wish.minutes} Min. · {countTimes(wish)} von{' '}
                {formatCount(wish.timesPerWeek, 'Zeit', 'Zeiten')}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {sorted.length > MOST_LISTED && (
        <p className="muted">Die Suche findet {formatNumber(sorted.length - MOST_LISTED)} weitere.</p>
      )}
    </>
  );
}
