import type { ReactNode } from 'react';
import { fitHours, type Hall, type Hours, type Stretch } from '#common/domain/hall-lanes.ts';
import { mondayFirst, weekdayAbbreviation, weekdayNames } from '#common/domain/weekdays.ts';

/** A column. Its width follows its hours. */
export interface GridDay extends Hours {
  /** A weekday's number as text, or a date. */
  key: string;
  heading: ReactNode;
  isToday?: boolean;
  /** How wide its hours are beside those of other days, up to 1. */
  scale?: number;
}

export interface GridHall extends Hall {
  /** Neighbours of one group stand under a common heading. */
  group?: string;
}

export interface GridPlace extends Stretch {
  /** The `key` of its column. */
  day: string;
}

export interface GridBlock extends GridPlace {
  key: string;
  label: string;
  /** A second line, where there is room. The times by default. */
  detail?: string;
  /** The tooltip, and what a screen reader says. */
  description: string;
  /** Grey for `tentative`; the others take the theme's colours. */
  tone?: 'tentative' | 'success' | 'warning' | 'danger';
  color?: string | null;
  emphasis?: 'selected' | 'dimmed';
  /** A sign or a number in its corner. */
  mark?: string;
  isMovable?: boolean;
}

/** Drawn behind the blocks. */
export interface GridShade extends GridPlace {
  kind: 'closed' | 'taken' | 'buffer' | 'closure' | 'hostedEvent' | 'highlight';
  description: string;
  /** Written into it where there is room. */
  label?: string;
}

/** A place that is on offer. It is clicked, or a block is dropped on it. */
export interface GridTarget extends GridPlace {
  key: string;
  description: string;
  tone?: 'success' | 'warning' | 'danger';
}

/** The afternoon and the evening, which a day shows even when nothing is in it. */
export const USUAL_WEEK_HOURS: Hours = { firstHour: 16, lastHour: 22 };

/** The columns of a typical week, each as wide as its places need. */
export const buildWeekdayColumns = (
  places: readonly GridPlace[],
  weekdays: readonly number[] = mondayFirst,
): GridDay[] =>
  weekdays.map((weekday) => ({
    key: String(weekday),
    // A quiet weekend is drawn narrow.
    heading: weekday % 6 === 0 ? weekdayAbbreviation(weekday) : weekdayNames[weekday],
    ...fitHours(
      places.filter(({ day }) => day === String(weekday)),
      USUAL_WEEK_HOURS,
    ),
  }));
