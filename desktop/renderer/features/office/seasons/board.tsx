import { SegmentedControl, Switch } from '@blueprintjs/core';
import { uniq } from 'es-toolkit';
import { useMemo, useState, type CSSProperties, type PointerEvent, type ReactNode } from 'react';
import * as Type from 'typebox';
import type { PlanChange, PlanTime, PlanWish, Slot } from '#common/api/office/season-plan.ts';
import type { Season } from '#common/api/office/seasons.ts';
import { findRoomOver, layOutHalls, type Hall } from '#common/domain/hall-lanes.ts';
import { explainRefusal } from '#common/domain/season-refusals.ts';
import { barrierTexts, buildSlot, isSameSlot, pickSlot, type SeasonWeek } from '#common/domain/season-week.ts';
import { weekdayAbbreviation } from '#common/domain/weekdays.ts';
import { compareTexts } from '#common/domain/words.ts';
import { findSpot, findTargetKey } from '#desktop/renderer/components/hall-grid/dragging.ts';
import { HallGrid } from '#desktop/renderer/components/hall-grid/hall-grid.tsx';
import { followPointer } from '#desktop/renderer/components/hall-grid/pointer.ts';
import { SplitView, Status, toast, useStored, useUrlState } from '#desktop/renderer/kit.ts';
import {
  buildBlocks,
  buildDays,
  buildShades,
  findRankColor,
  judgeSlot,
  listOffers,
  readPlace,
  type TimeBlock,
} from './board-model.ts';
import { BoardSide } from './board-side.tsx';
import { ChangeDialog, type WeightyChange } from './change-dialog.tsx';
import { useChange } from './use-changes.ts';
import { WishDetails } from './wish-details.tsx';

const View = Type.Object({ day: Type.String() });

interface Picked {
  wishId: string;
  /** Names the time that is being moved: a wish has one a day at most. */
  weekday?: number;
  /** The grid must not rearrange itself under the pointer of someone who picks in it. */
  isFromList?: boolean;
}

interface Point {
  clientX: number;
  clientY: number;
}

/** The time that a wish would get if it were dropped at a point. */
function findDropSlot(week: SeasonWeek, halls: readonly Hall[], wish: PlanWish, point: Point): Slot | undefined {
  const [key, spot] = [findTargetKey(point), findSpot(halls, point)];
  if (key) return JSON.parse(key) as Slot;
  const wishedId = wish.options[0]?.bookableIds[0];
  const size = halls.flatMap(({ rooms }) => rooms).find(({ id }) => id === wishedId)?.lanes.length;
  const room = spot && findRoomOver(spot.hall, [spot.lane], size);
  const step = week.board.stepMinutes;
  return room && buildSlot(room.id, Number(spot.day), Math.floor(spot.minute / step) * step, wish.minutes);
}

function Legend({ ranks }: { ranks: readonly string[] }): ReactNode {
  return ranks.map((name, index) => (
    <span key={name} className="season-legend" style={{ '--edge': findRankColor(index + 1) } as CSSProperties}>
      {name}
    </span>
  ));
}

interface Props {
  season: Season;
  week: SeasonWeek;
  disabled: string | false;
  status: ReactNode;
}

/** The typical week, with the wishes beside it. */
export function Board({ season, week, disabled, status }: Props): ReactNode {
  const [view, setView] = useUrlState(View);
  const [picked, setPicked] = useState<Picked>();
  const [clubId, setClubId] = useState<string>();
  const [asked, setAsked] = useState<WeightyChange>();
  const [drag, setDrag] = useState<Point & { slot?: Slot }>();
  const [isNarrowed, setNarrowed] = useStored('season.narrowed', true);
  const submit = useChange(season);
  const isPublished = season.publishedAt !== null;

  const drawn = useMemo(
    () => ({
      halls: layOutHalls(week.board.rooms).toSorted((a, b) => compareTexts(a.title, b.title)),
      days: buildDays(week),
      shades: buildShades(week),
      blocks: buildBlocks(week, isPublished),
    }),
    [week, isPublished],
  );
  const { wish, moved, refusal, offers } = useMemo(() => {
    const one = week.wishes.get(picked?.wishId ?? '');
    if (!one) return { offers: [] };
    const times = week.listTimes(one);
    const time = times.find(({ weekday }) => weekday === picked?.weekday);
    const why = times.length < one.timesPerWeek ? explainRefusal(week, one) : undefined;
    const further = why?.freeSlots ?? [];
    return { wish: one, moved: time, refusal: why, offers: time || why ? listOffers(week, one, further, time) : [] };
  }, [week, picked]);

  const narrows = isNarrowed && picked?.isFromList;
  const halls = useMemo(() => {
    if (!wish || !narrows) return drawn.halls;
    const slots = [...offers, ...week.listTimes(wish)];
    const ids = new Set([
      ...wish.options.flatMap(({ bookableIds }) => bookableIds),
      ...slots.map(({ bookableId }) => bookableId),
    ]);
    return drawn.halls.filter(({ rooms }) => rooms.some(({ id }) => ids.has(id)));
  }, [drawn, week, wish, offers, narrows]);
  const days = useMemo(() => {
    const chosen = drawn.days.filter(({ key }) => key === view.day);
    return chosen.length > 0 ? chosen : drawn.days;
  }, [drawn, view.day]);
  const blocks = useMemo(() => {
    const displaced = new Set(offers.flatMap((offer) => offer.displaced));
    function findEmphasis(block: TimeBlock): TimeBlock['emphasis'] {
      if (wish ? block.wish === wish : block.wish.customerId === clubId) return 'selected';
      return (wish ? !displaced.has(block.wish) : clubId) ? 'dimmed' : undefined;
    }
    return drawn.blocks.map((block) => ({ ...block, emphasis: findEmphasis(block), isMovable: !disabled }));
  }, [drawn, wish, offers, clubId, disabled]);

  /** What takes a time from someone is confirmed first, and can be given a reason. */
  function change(made: Omit<PlanChange, 'note'>): void {
    const { action } = made;
    const isWeighty =
      action === 'remove' || action === 'ban' || (action === 'place' && made.displacedWishIds.length > 0);
    if (isWeighty) setAsked({ ...made, action, note: '' });
    else submit({ ...made, note: '' }).catch((error: unknown) => toast.problem(error));
  }

  function place(placed: PlanWish, slot: Slot, from?: PlanTime): void {
    if (from && isSameSlot(from, slot)) return;
    const { barrier, displaced } = judgeSlot(week, placed, slot, from);
    if (disabled || barrier)
      return toast.warning('Zeit nicht möglich', barrier ? barrierTexts[barrier] : `${disabled}`);
    const displacedWishIds = displaced.map(({ id }) => id);
    change({ action: 'place', wishId: placed.id, slot, from: from && pickSlot(from), displacedWishIds });
  }

  function dragWish(press: PointerEvent, dragged: PlanWish): void {
    if (disabled || week.listTimes(dragged).length >= dragged.timesPerWeek) return;
    followPointer<Point & { slot?: Slot }>(press, {
      at: ({ clientX, clientY }) => ({
        clientX,
        clientY,
        slot: findDropSlot(week, drawn.halls, dragged, { clientX, clientY }),
      }),
      onPreview(point) {
        setDrag(point ?? undefined);
        if (point) setPicked((now) => (now?.wishId === dragged.id ? now : { wishId: dragged.id, isFromList: true }));
      },
      onDrop: ({ slot }) => slot && place(dragged, slot),
    });
  }

  const pickTime = ({ wishId, weekday }: PlanTime): void =>
    setPicked((now) =>
      now?.wishId === wishId && now.weekday === weekday
        ? now
        : { wishId, weekday, isFromList: now?.wishId === wishId && now.isFromList },
    );

  const side = wish ? (
    <WishDetails
      {...{ week, wish, moved, refusal, offers, isPublished, disabled }}
      onMove={(time) => setPicked({ ...picked, wishId: wish.id, weekday: time?.weekday })}
      onPlace={(slot) => place(wish, slot, moved)}
      onChange={(action, slot) => change({ action, wishId: wish.id, slot: pickSlot(slot), displacedWishIds: [] })}
      onClose={() => setPicked(undefined)}
    />
  ) : (
    <BoardSide
      {...{ season, week, clubId, disabled }}
      conflicting={uniq(drawn.blocks.filter(({ conflict }) => conflict).map((block) => block.wish))}
      onPickClub={setClubId}
      onPick={({ id }) => setPicked({ wishId: id, isFromList: true })}
      onPress={dragWish}
    />
  );

  return (
    <div className="fill season-board">
      <div className="row season-bar">
        <SegmentedControl
          size="small"
          aria-label="Tag"
          value={days.length === 1 ? view.day : ''}
          options={[
            { value: '', label: 'Woche' },
            ...drawn.days.map(({ key }) => ({ value: key, label: weekdayAbbreviation(Number(key)) })),
          ]}
          onValueChange={(day) => setView({ day: day || undefined })}
        />
        <div className="grow">{status}</div>
        {wish && picked?.isFromList && (
          <Switch label="Nur passende Hallen" checked={isNarrowed} onChange={() => setNarrowed(!isNarrowed)} />
        )}
      </div>
      <SplitView id="season-board" details={side}>
        <HallGrid
          label="Typische Woche"
          {...{ halls, days, blocks }}
          shades={drawn.shades}
          targets={offers}
          keepsTime={days.length > 1}
          onOpen={({ time }) => pickTime(time)}
          onDrag={(block) => block && pickTime(block.time)}
          onMove={(block, to) => place(block.wish, readPlace(to), block.time)}
          onPickTarget={({ slot }) => wish && place(wish, slot, moved)}
        />
      </SplitView>
      <Status>
        <Legend ranks={season.ranks} />
      </Status>
      {drag && wish && (
        <div className="season-drag" style={{ left: drag.clientX, top: drag.clientY }}>
          {drag.slot ? judgeSlot(week, wish, drag.slot).description : 'In den Plan ziehen'}
        </div>
      )}
      {asked && <ChangeDialog week={week} change={asked} onSubmit={submit} onClose={() => setAsked(undefined)} />}
    </div>
  );
}
