import type { ComponentType } from 'react';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

/** A tab of "Kasse", at `/admin/kasse?tab=<id>`. */
export interface TreasuryTab {
  id: string;
  title: string;
  /** It draws its own `Page`, with its title, tools and actions. */
  Content: ComponentType;
}

export const treasuryTabs = createSlot<TreasuryTab>();

/** Whether a tab has something to show. That keeps the menu entry while the capability is off. */
export const treasuryRecords = createSlot<(tenantId: string) => Promise<boolean>>();
