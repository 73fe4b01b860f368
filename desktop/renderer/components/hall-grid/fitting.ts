/** Gives each block the longest form of its name that fits it. */

import { memoize } from 'es-toolkit';
import { useLayoutEffect, useRef, type RefObject } from 'react';
import { abbreviateNames } from '#common/domain/short-names.ts';

/** Below this, narrowed letters are no longer read. */
const LEAST_SQUEEZE = 0.7;

/** So far a shortened name is narrowed to gain letters. */
const USUAL_SQUEEZE = 0.86;

interface Box {
  width: number;
  lines: number;
  measure: (text: string) => number;
}

function fits(form: string, { width, lines, measure }: Box): boolean {
  const rows: string[] = [];
  for (const word of form.split(' ')) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && measure(longer) <= width) rows.splice(-1, 1, longer);
    else rows.push(word);
  }
  return rows.length <= lines && rows.every((row) => measure(row) <= width);
}

/** The text stays whole for searching and copying; the style sheet draws `data-short` in its place. */
function fitNames(grid: HTMLElement, formsByName: ReadonlyMap<string, string[]>): void {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  if (!pen) return;
  const measureIn = memoize((font: string) =>
    memoize((text: string) => {
      pen.font = font;
      return pen.measureText(text).width;
    }),
  );
  // All is read before anything is written, so that the page is laid out once.
  const fitted = [...grid.querySelectorAll<HTMLElement>('.hall-face')].flatMap((face) => {
    const label = face.querySelector('strong');
    if (!label || face.clientWidth === 0) return [];
    const { fontWeight, fontSize, fontFamily, lineHeight, whiteSpace } = getComputedStyle(label);
    const box = {
      width: face.clientWidth - parseFloat(getComputedStyle(face).paddingLeft),
      lines: whiteSpace === 'nowrap' ? 1 : Math.max(1, Math.floor(face.clientHeight / parseFloat(lineHeight))),
      measure: measureIn(`${fontWeight} ${fontSize} ${fontFamily}`),
    };
    const forms = formsByName.get(label.textContent) ?? [];
    if (fits(label.textContent, box)) return { label, short: '', squeeze: 1 };
    const narrowed = { ...box, width: box.width / USUAL_SQUEEZE };
    const form = forms.find((one) => fits(one, narrowed));
    if (form) return { label, short: form, squeeze: fits(form, box) ? 1 : USUAL_SQUEEZE };
    const short = forms.at(-1) ?? '';
    return { label, short, squeeze: Math.max(LEAST_SQUEEZE, box.width / box.measure(short)) };
  });
  for (const { label, short, squeeze } of fitted) {
    label.dataset.short = short;
    label.style.setProperty('--squeeze', String(squeeze));
  }
}

/** For the grid's element. */
export function useFittedNames(blocks: readonly { label: string }[]): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const grid = ref.current;
    if (!grid) return undefined;
    const formsByName = abbreviateNames(blocks.map(({ label }) => label));
    const observer = new ResizeObserver(() => fitNames(grid, formsByName));
    observer.observe(grid);
    return () => observer.disconnect();
  }, [blocks]);
  return ref;
}
