import type { ComponentType } from 'react';
import type { Season } from '#common/api/office/seasons.ts';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

/** A tab of a round, at `/admin/saisonvergabe/<round>?tab=<id>`. */
export interface SeasonTab {
  id: string;
  title: string;
  /** It draws a `SeasonPage`. */
  Content: ComponentType<{ season: Season }>;
}

export const seasonTabs = createSlot<SeasonTab>();
