import { group as groupBy } from 'd3-array';
import { clamp, pick, range, sumBy } from 'es-toolkit';
import {
  Fragment,
  useEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { findRoomOver, formatStretch, placeInLanes, stackInLanes, type Placed } from '#common/domain/hall-lanes.ts';
import { followArrowKey } from './arrow-keys.ts';
import { dragPlace, findSpot, findTargetKey, spanPlace, type Grip } from './dragging.ts';
import { useFittedNames } from './fitting.ts';
import type { GridBlock, GridDay, GridHall, GridPlace, GridShade, GridTarget } from './model.ts';
import { followPointer } from './pointer.ts';
import './hall-grid.css';

export interface HallGridProps<Block extends GridBlock, Target extends GridTarget> {
  label: string;
  halls: readonly GridHall[];
  days: readonly GridDay[];
  blocks: readonly Block[];
  shades?: readonly GridShade[];
  targets?: readonly Target[];
  /** Wide enough to read every block, at the price of scrolling. Otherwise it fits its parent where it can. */
  isRoomy?: boolean;
  /** A dragged block changes its day and room only, which suits columns too narrow to aim at a time. */
  keepsTime?: boolean;
  onOpen?: (block: Block, element: HTMLElement) => void;
  /** Called with the block when a drag begins, and with null when it ends. */
  onDrag?: (block: Block | null) => void;
  /** A block that is dropped on a target gets that target's place. */
  onMove?: (block: Block, place: GridPlace, target?: Target) => void;
  /** Free time was dragged over or double-clicked. */
  onCreate?: (place: GridPlace) => void;
  onPickTarget?: (target: Target) => void;
}

type Dragged = GridPlace & { targetKey?: string };

const CLICKED_MINUTES = 60;

const countHours = ({ firstHour, lastHour }: GridDay): number => lastHour - firstHour;

const measure = (day: GridDay): number => countHours(day) * (day.scale ?? 1);

const isInView = ({ from, until }: GridPlace, day: GridDay): boolean =>
  from < day.lastHour * 60 && until > day.firstHour * 60;

function position({ item, top, height }: Placed<GridPlace>, day: GridDay): CSSProperties {
  const share = (minute: number): number => clamp((minute / 60 - day.firstHour) / countHours(day), 0, 1) * 100;
  const left = share(item.from);
  return { left: `${left}%`, width: `${share(item.until) - left}%`, top: `${top * 100}%`, height: `${height * 100}%` };
}

function sortIntoCells<Item extends GridPlace>(
  halls: readonly GridHall[],
  items: readonly Item[],
): (hall: GridHall, day: GridDay) => Item[] {
  const hallIds = new Map(halls.flatMap((hall) => hall.rooms.map(({ id }) => [id, hall.id])));
  const cells = groupBy(items, ({ bookableId, day }) => `${hallIds.get(bookableId)} ${day}`);
  return (hall, day) => cells.get(`${hall.id} ${day.key}`)?.filter((item) => isInView(item, day)) ?? [];
}

function DayHeading({ day }: { day: GridDay }): ReactNode {
  return (
    <div className="hall-day" role="columnheader" aria-current={day.isToday ? 'date' : undefined}>
      <div className="hall-day-name">{day.heading}</div>
      <div className="hall-hours" aria-hidden>
        {range(day.firstHour, day.lastHour).map((hour) => (
          <span key={hour} data-odd={hour % 2 === 1} data-fourth={hour % 4 === 0}>
            <span>{hour}</span>
          </span>
        ))}
      </div>
    </div>
  );
}

function BlockFace({ block }: { block: GridBlock }): ReactNode {
  return (
    <span className="hall-face">
      <strong>
        <span>{block.label}</span>
      </strong>
      <span>{block.detail ?? formatStretch(block)}</span>
      {block.mark && <span className="hall-mark">{block.mark}</span>}
    </span>
  );
}

/** Halls below each other, each one row with its parts as lanes, over days and their hours. It only draws and reports. */
export function HallGrid<Block extends GridBlock, Target extends GridTarget = GridTarget>(
  props: HallGridProps<Block, Target>,
): ReactNode {
  const { label, halls, days, blocks, shades, targets, isRoomy = false, keepsTime = false } = props;
  const { onOpen, onDrag, onMove, onCreate, onPickTarget } = props;
  const [preview, setPreview] = useState<Dragged | null>(null);
  // Targets may appear only once a drag has begun.
  const latest = useRef(props);
  useEffect(() => void (latest.current = props));
  const grid = useFittedNames(blocks);
  const rows = useMemo(() => {
    const [blocksIn, shadesIn] = [sortIntoCells(halls, blocks), sortIntoCells(halls, shades ?? [])];
    const targetsIn = sortIntoCells(halls, targets ?? []);
    return halls.map((hall) => {
      const cells = days.map((day) => ({
        day,
        shades: placeInLanes(hall, shadesIn(hall, day)),
        blocks: stackInLanes(hall, blocksIn(hall, day)),
        targets: stackInLanes(hall, targetsIn(hall, day)),
      }));
      const depth = Math.max(1, ...cells.flatMap((cell) => cell.blocks.map((block) => block.depth)));
      return { hall, cells, lanes: hall.laneLabels.length * depth };
    });
  }, [halls, days, blocks, shades, targets]);

  function startCreating(press: PointerEvent<HTMLElement>): void {
    const cell = press.currentTarget;
    const start = findSpot(halls, press, cell);
    if (!start || !onCreate) return;
    followPointer<GridPlace>(press, {
      at: (point) => spanPlace(start, findSpot(halls, point, cell) ?? start),
      onPreview: setPreview,
      onDrop: onCreate,
    });
  }

  function createAt(click: MouseEvent<HTMLElement>): void {
    const spot = findSpot(halls, click, click.currentTarget);
    const room = spot && findRoomOver(spot.hall, [spot.lane]);
    if (room && !(click.target as Element).closest('button'))
      onCreate?.({ bookableId: room.id, day: spot.day, from: spot.minute, until: spot.minute + CLICKED_MINUTES });
  }

  function startMoving(press: PointerEvent<HTMLElement>, block: Block): void {
    const cell = press.currentTarget.parentElement ?? undefined;
    const start = findSpot(halls, press, cell);
    if (!start || !onMove || !block.isMovable) return press.stopPropagation();
    const grip = ((press.target as HTMLElement).dataset.grip ?? 'whole') as Grip;
    followPointer<Dragged>(press, {
      at(point) {
        const end = findSpot(halls, point, grip === 'whole' ? undefined : cell);
        if (!end) return null;
        const place = dragPlace(block, grip, start, keepsTime ? { ...end, minute: start.minute } : end);
        return { ...place, targetKey: grip === 'whole' ? findTargetKey(point) : undefined };
      },
      onPreview(place) {
        setPreview(place);
        onDrag?.(place && block);
      },
      onDrop({ targetKey, ...place }) {
        const target = latest.current.targets?.find(({ key }) => key === targetKey);
        latest.current.onMove?.(block, target ? pick(target, ['bookableId', 'day', 'from', 'until']) : place, target);
      },
    });
  }

  const drawBlock = (placed: Placed<Block>, day: GridDay): ReactNode => {
    const block = placed.item;
    const hasGrips = onMove && block.isMovable && !keepsTime;
    return (
      <button
        key={`${block.key} ${placed.top}`}
        type="button"
        tabIndex={-1}
        className="hall-block"
        data-tone={block.tone}
        data-name={block.label}
        data-emphasis={block.emphasis}
        title={block.description}
        aria-label={block.description}
        style={{ ...position(placed, day), '--block-color': block.color ?? undefined } as CSSProperties}
        onPointerDown={(press) => startMoving(press, block)}
        onClick={(click) => onOpen?.(block, click.currentTarget)}
      >
        <BlockFace block={block} />
        {hasGrips && block.from > 0 && block.from >= day.firstHour * 60 && <span data-grip="begin" />}
        {hasGrips && block.until <= day.lastHour * 60 && <span data-grip="end" />}
      </button>
    );
  };

  const shown = targets?.find(({ key }) => key === preview?.targetKey) ?? preview;
  const drawCell = (hall: GridHall, { day, ...cell }: (typeof rows)[number]['cells'][number]): ReactNode => (
    // The keyboard creates with the screen's own action.
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <div
      key={day.key}
      role="cell"
      className="hall-cell"
      data-room={hall.id}
      data-day={day.key}
      data-first-hour={day.firstHour}
      data-last-hour={day.lastHour}
      style={{ '--hours': countHours(day) } as CSSProperties}
      onPointerDown={startCreating}
      onDoubleClick={createAt}
    >
      {cell.shades.map((placed, index) => (
        <div
          key={index}
          className="hall-shade"
          data-kind={placed.item.kind}
          title={placed.item.description}
          style={position(placed, day)}
        >
          {placed.item.label}
        </div>
      ))}
      {cell.blocks.map((placed) => drawBlock(placed, day))}
      {cell.targets.map((placed) => (
        <button
          key={`${placed.item.key} ${placed.top}`}
          type="button"
          tabIndex={-1}
          className="hall-target"
          data-target={placed.item.key}
          data-tone={placed.item.tone}
          title={placed.item.description}
          aria-label={placed.item.description}
          style={position(placed, day)}
          onPointerDown={(press) => press.stopPropagation()}
          onClick={() => onPickTarget?.(placed.item)}
        />
      ))}
      {shown?.day === day.key &&
        placeInLanes(hall, [shown]).map((placed) => (
          <div key={placed.top} className="hall-preview" style={position(placed, day)}>
            <span>{formatStretch(shown)}</span>
          </div>
        ))}
    </div>
  );

  const sizes = {
    '--columns': days.map((day) => `minmax(0, ${measure(day)}fr)`).join(' '),
    '--all-hours': sumBy(days, measure),
  };
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <section className="hall-scroll" aria-label={label} tabIndex={0} onKeyDown={followArrowKey}>
      <div
        ref={grid}
        className="hall-grid"
        role="table"
        aria-label={label}
        data-roomy={isRoomy}
        style={sizes as CSSProperties}
      >
        <div className="hall-top" role="rowgroup">
          <div className="hall-head" role="row">
            <div className="hall-name" role="columnheader">
              <span className="visually-hidden">Buchungsobjekt</span>
            </div>
            {days.map((day) => (
              <DayHeading key={day.key} day={day} />
            ))}
          </div>
        </div>
        {rows.map(({ hall, cells, lanes }, index) => (
          <Fragment key={hall.id}>
            {hall.group && hall.group !== halls[index - 1]?.group && (
              <div className="hall-group" role="row">
                <span role="rowheader">{hall.group}</span>
              </div>
            )}
            <div
              className="hall-row"
              role="row"
              style={{ '--lanes': lanes, '--parts': hall.laneLabels.length } as CSSProperties}
            >
              <div className="hall-name" role="rowheader" aria-label={hall.title} title={hall.title}>
                <span className="hall-title">{hall.title}</span>
                <span className="hall-lanes">
                  {hall.laneLabels.map((text, lane) => (
                    <span key={lane} title={text}>
                      {text}
                    </span>
                  ))}
                </span>
              </div>
              {cells.map((cell) => drawCell(hall, cell))}
            </div>
          </Fragment>
        ))}
      </div>
    </section>
  );
}
