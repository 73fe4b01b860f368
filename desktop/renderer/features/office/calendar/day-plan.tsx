import { useMemo, type ReactNode } from 'react';
import { movePeriod } from '#common/domain/durations.ts';
import { instantOfWallClock, MINUTE_MS, wallClockOf, type LocalDate } from '#common/domain/time.ts';
import { HallGrid } from '#desktop/renderer/components/hall-grid/hall-grid.tsx';
import type { GridPlace } from '#desktop/renderer/components/hall-grid/model.ts';
import { useToday } from '#desktop/renderer/kit.ts';
import { withRoomReplaced, type BoardProps, type Placement } from './board.ts';
import { buildDayGrid, type EntryBlock } from './plan-grid.tsx';
import { NoHalls } from './plan-parts.tsx';

const readClock = ({ day }: GridPlace, minutes: number): number => Date.parse(day) + minutes * MINUTE_MS;

/** A block may be one day of a longer booking, whose ends then move as far as the block's. */
function followBlock({ entry, ...block }: EntryBlock, place: GridPlace): Placement {
  const early = readClock(place, place.from) - readClock(block, block.from);
  const late = readClock(place, place.until) - readClock(block, block.until);
  const shift = (instant: number, by: number): number => (by ? instantOfWallClock(wallClockOf(instant) + by) : instant);
  const timeBegin = shift(entry.timeBegin, early);
  return {
    ...(early && early === late ? movePeriod(entry, timeBegin) : { timeBegin, timeEnd: shift(entry.timeEnd, late) }),
    items: withRoomReplaced(entry, block.bookableId, place.bookableId),
  };
}

interface Props extends BoardProps {
  days: LocalDate[];
  isRoomy: boolean;
  /** The booking whose details are open. */
  selectedId: string | undefined;
}

/** The halls below each other, over one day or a week. */
export function DayPlan({ days, isRoomy, selectedId, ...board }: Props): ReactNode {
  const { calendar, onOpen, onMove, onCreate, onShowDay } = board;
  const today = useToday();
  const grid = useMemo(() => buildDayGrid(calendar, days, { today, onShowDay }), [calendar, days, today, onShowDay]);
  if (grid.halls.length === 0) return <NoHalls />;

  function create(place: GridPlace): void {
    const timeBegin = instantOfWallClock(readClock(place, place.from));
    onCreate?.({ timeBegin, timeEnd: instantOfWallClock(readClock(place, place.until)) }, place.bookableId);
  }

  return (
    <HallGrid
      label="Belegungsplan"
      {...grid}
      blocks={grid.blocks.map((block): EntryBlock =>
        block.entry.id === selectedId ? { ...block, emphasis: 'selected' } : block,
      )}
      isRoomy={isRoomy}
      keepsTime={days.length > 1 && !isRoomy}
      onOpen={({ entry }, element) => onOpen(entry, element)}
      onMove={(block, place) => onMove(block.entry, followBlock(block, place))}
      onCreate={onCreate && create}
    />
  );
}
