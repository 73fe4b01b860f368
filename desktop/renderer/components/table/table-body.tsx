import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { uniq } from 'es-toolkit';
import { memo, useCallback, useEffect, useImperativeHandle, type ReactNode, type Ref } from 'react';

export const ROW_HEIGHT = 30;
const LOAD_AHEAD_ROWS = 40;

type DrawRow = (index: number) => ReactNode;

export interface TableScroller {
  scrollToIndex: (index: number) => void;
}

interface TableBodyProps {
  ref: Ref<TableScroller>;
  /** The element that scrolls. */
  grid: HTMLElement | null;
  keys: string[];
  /** This row is drawn even out of view, since the grid names it to screen readers. */
  cursor: number;
  drawRow: DrawRow;
  loadMore?: () => void;
}

const Row = memo(({ index, draw }: { index: number; draw: DrawRow }) => draw(index));

/** The rows in view. Scrolling renders only this, and so draws no row but those that come into view. */
export function TableBody({ ref, grid, keys, cursor, drawRow, loadMore }: TableBodyProps): ReactNode {
  const rangeExtractor = useCallback(
    (range: Range): number[] =>
      uniq([...defaultRangeExtractor(range), cursor])
        .filter((index) => index >= 0 && index < range.count)
        .toSorted((a, b) => a - b),
    [cursor],
  );
  // oxlint-disable-next-line react/incompatible-library -- nothing here relies on the React compiler
  const virtualizer = useVirtualizer({
    count: keys.length,
    getScrollElement: () => grid,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    rangeExtractor,
  });
  useImperativeHandle(ref, () => virtualizer, [virtualizer]);

  const drawn = virtualizer.getVirtualItems();
  const isNearEnd = (virtualizer.range?.endIndex ?? 0) >= keys.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (isNearEnd) loadMore?.();
  }, [isNearEnd, loadMore]);

  return (
    <div role="rowgroup" className="table-body" style={{ height: virtualizer.getTotalSize() }}>
      {drawn.map(({ index }) => (
        <Row key={keys[index]} index={index} draw={drawRow} />
      ))}
    </div>
  );
}
