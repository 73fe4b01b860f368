import { Classes } from '@blueprintjs/core';
import { getDefaultStore } from 'jotai';
import { atomWithStorage } from 'jotai/utils';
import { bridge } from '../platform/index.ts';

export const themeLabels = { system: 'Wie das System', light: 'Hell', dark: 'Dunkel' } as const;

export type Theme = keyof typeof themeLabels;

export const themeAtom = atomWithStorage<Theme>('adminTheme', 'system', undefined, { getOnInit: true });

export function followTheme(): void {
  const store = getDefaultStore();
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const showDark = (isDark: boolean): boolean => document.body.classList.toggle(Classes.DARK, isDark);
  const apply = (): void => {
    const theme = store.get(themeAtom);
    showDark(theme === 'dark' || (theme === 'system' && systemIsDark.matches));
    void bridge?.setTheme(theme);
  };
  store.sub(themeAtom, apply);
  systemIsDark.addEventListener('change', apply);
  // Paper is white.
  window.addEventListener('beforeprint', () => showDark(false));
  window.addEventListener('afterprint', apply);
  apply();
}
