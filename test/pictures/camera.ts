import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Page } from '@playwright/test';
import sharp, { type Sharp } from 'sharp';
import { packageRoot } from '#backend/platform/package-info.ts';
import { expect } from '#test/support/browser.ts';

/** The page as a PNG, once nothing in view is still loading. */
export async function photograph(page: Page): Promise<Buffer> {
  await page.mouse.move(0, 0);
  await expect(page.locator('.bp6-spinner, .bp6-skeleton, [aria-busy="true"]')).toHaveCount(0);
  await page.waitForFunction(() =>
    [...document.images].every((image) => image.complete || image.getBoundingClientRect().top > innerHeight),
  );
  let picture = Buffer.alloc(0) as Buffer;
  async function hasSettled(): Promise<boolean> {
    const before = picture;
    picture = await page.screenshot({ animations: 'disabled' });
    return picture.equals(before);
  }
  await expect.poll(hasSettled, { intervals: [400] }).toBe(true);
  return picture;
}

export async function saveAsWebp(picture: Sharp, path: string, quality: number): Promise<void> {
  const file = join(packageRoot, path);
  await mkdir(dirname(file), { recursive: true });
  await picture.webp({ quality, effort: 6, smartSubsample: true }).toFile(file);
}

export const HANDBOOK_VIEWPORT = { width: 1200, height: 700 };

/** Saves the page, light and dark, as the picture of the handbook's chapter with this id. */
export async function photographChapter(page: Page, id: string): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    const file = `desktop/renderer/features/platform/handbook/pictures/${id}-${colorScheme}.webp`;
    await saveAsWebp(sharp(await photograph(page)), file, 70);
  }
}
