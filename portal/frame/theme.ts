import { stored } from '../storage.ts';

export type Theme = 'light' | 'dark';

const chosenTheme = stored<Theme>('localStorage', 'portal.theme');

/** Until the visitor chooses, the device decides. */
export const currentTheme = (): Theme =>
  chosenTheme.read() ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');

export function applyStoredTheme(): void {
  document.documentElement.dataset.theme = chosenTheme.read() ?? '';
}

export function chooseTheme(theme: Theme): void {
  chosenTheme.write(theme);
  applyStoredTheme();
}
