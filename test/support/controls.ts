/** Finds and works controls by the exact names that a user reads. */

import type { Locator, Page } from '@playwright/test';

type Scope = Page | Locator;

export const button = (within: Scope, name: string) => within.getByRole('button', { name, exact: true });

export const press = (within: Scope, name: string) => button(within, name).click();

export const field = (within: Scope, name: string) => within.getByLabel(name, { exact: true });

export async function fill(within: Scope, values: Record<string, string>) {
  for (const [name, value] of Object.entries(values)) await field(within, name).fill(value);
}

/** By the keyboard, since Blueprint draws over the checkbox itself. */
export const toggle = (within: Scope, name: string) =>
  within.getByRole('checkbox', { name, exact: true }).press('Space');

export const row = (within: Scope, hasText: string) => within.getByRole('row').filter({ hasText });

export const sideMenu = (page: Page) => page.getByRole('navigation', { name: 'Hauptmenü' });

export const unfold = (page: Page, name: string) =>
  sideMenu(page).getByRole('button', { name, expanded: false }).click();

/** `section` tells two entries of the same name apart. */
export function openScreen(page: Page, name: string, section?: string) {
  const within = section ? sideMenu(page).getByRole('group', { name: section, exact: true }) : sideMenu(page);
  return within.getByRole('link').getByText(name, { exact: true }).click();
}

/** On the import's first page. `noun` is the word on the button, such as "Buchungen". */
export async function chooseImportFile(page: Page, noun: string, name: string, text: string): Promise<void> {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: `Datei mit ${noun} wählen` }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
}
