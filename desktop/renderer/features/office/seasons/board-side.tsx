import { SegmentedControl } from '@blueprintjs/core';
import type { PointerEvent, ReactNode } from 'react';
import * as Type from 'typebox';
import type { PlanWish } from '#common/api/office/season-plan.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { formatNumber } from '#common/domain/format.ts';
import { listUnserved } from '#common/domain/season-refusals.ts';
import type { SeasonWeek } from '#common/domain/season-week.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { SearchBox, useUrlState } from '#desktop/renderer/kit.ts';
import { ClubShares } from './club-shares.tsx';
import { WishList } from './wish-list.tsx';

const View = Type.Object({ list: Type.String(), search: Type.String() });

interface Props {
  season: Season;
  week: SeasonWeek;
  /** The wishes with a time that is no longer possible. */
  conflicting: readonly PlanWish[];
  clubId: string | undefined;
  disabled: string | false;
  onPickClub: (id: string | undefined) => void;
  onPick: (wish: PlanWish) => void;
  onPress: (press: PointerEvent, wish: PlanWish) => void;
}

/** Beside the board while no wish is picked. */
export function BoardSide({
  season,
  week,
  conflicting,
  clubId,
  disabled,
  onPickClub,
  onPick,
  onPress,
}: Props): ReactNode {
  const [{ list, search }, setView] = useUrlState(View);
  const unserved = listUnserved(week);
  const lists = [
    { value: 'offen', label: `Offen (${formatNumber(unserved.length)})`, wishes: unserved },
    ...(conflicting.length > 0
      ? [{ value: 'konflikte', label: `Konflikte (${conflicting.length})`, wishes: conflicting }]
      : []),
    { value: 'alle', label: 'Alle', wishes: week.board.wishes },
    { value: 'vereine', label: 'Vereine', wishes: undefined },
  ];
  const shown = lists.find(({ value }) => value === list) ?? lists[0];
  return (
    <>
      <div className="details-head stack">
        <SegmentedControl
          fill
          size="small"
          aria-label="Liste"
          value={shown?.value}
          options={lists.map(({ value, label }) => ({ value, label }))}
          onValueChange={(value) => {
            onPickClub(undefined);
            setView({ list: value });
          }}
        />
        <SearchBox
          placeholder="Verein oder Gruppe suchen..."
          value={search}
          onChange={(text) => setView({ search: text })}
        />
      </div>
      <div className="details-body season-side">
        {shown?.wishes ? (
          <WishList
            {...{ week, onPick, onPress }}
            wishes={shown.wishes.filter(({ customerName, group }) => matchesSearch(search, customerName, group))}
            emptyText={search ? 'Dazu passt kein Wunsch.' : 'Jede Gruppe hat alle ihre Zeiten.'}
          />
        ) : (
          <ClubShares {...{ season, week, search, disabled }} selectedId={clubId} onSelect={onPickClub} />
        )}
      </div>
    </>
  );
}
