/** Which sections of the menu start folded, so that it fits the window without scrolling. */

import { sumBy } from 'es-toolkit';
import { menuSections, type MenuEntry } from './feature.ts';

export type SectionName = MenuEntry['section'];

export const UNTITLED: SectionName[] = ['Start', 'Persönlich'];

/** From what is needed least. */
const FOLDS: SectionName[][] = [[], ['System', 'Mandant'], ['System', 'Mandant', 'Angebote']];
const LAST_RESORT: SectionName[] = ['System', 'Mandant', 'Angebote', 'Finanzen'];

/** In pixels, as `.side-menu` has them. The frame is what lies above and below the entries. */
const [ROW, GAP, FRAME] = [24, 5, 180];

/** In a lower window the menu scrolls, since folding more would hide the day's work. */
const LOWEST_WINDOW = 768;

export function chooseFolded(entries: readonly Pick<MenuEntry, 'section'>[], windowHeight: number): SectionName[] {
  function measure(name: SectionName, folded: SectionName[]): number {
    const count = entries.filter(({ section }) => section === name).length;
    if (count === 0) return 0;
    if (folded.includes(name)) return GAP + ROW;
    return GAP + ROW * (UNTITLED.includes(name) || name === 'Angebote' ? count : count + 1);
  }
  // A folded section still shows the open screen's entry.
  const fits = (folded: SectionName[]): boolean =>
    FRAME + sumBy(menuSections, (name) => measure(name, folded)) + (folded.length > 0 ? ROW : 0) <=
    Math.max(windowHeight, LOWEST_WINDOW);
  return FOLDS.find(fits) ?? LAST_RESORT;
}
