/**
 * Values in the address that a screen cannot read, such as the day 31.06.
 *
 * Without such a filter the screen would show more than was asked for, and its actions would bill or export all of it.
 * So `useUrlState` reports them here, and `Page` holds back its content and its actions until they are mended.
 */

import { useMatches, useSearch } from '@tanstack/react-router';
import { atom, useAtomValue, useSetAtom } from 'jotai';
import { useLayoutEffect } from 'react';

export interface UnreadableValue {
  /** Its name in the address. */
  name: string;
  text: string;
  /** The field's title, where it has one. */
  label: string | undefined;
  message: string;
}

/** A report outlives the view that made it, since `Page` removes that view. It holds while the address has its text. */
const reportsAtom = atom<Record<string, UnreadableValue>>({});

const useScreenPath = (): string => useMatches().at(-1)?.pathname ?? '';

export function useReportUnreadable(values: readonly UnreadableValue[]): void {
  const path = useScreenPath();
  const setReports = useSetAtom(reportsAtom);
  useLayoutEffect(() => {
    for (const value of values) setReports((reports) => ({ ...reports, [`${path}?${value.name}`]: value }));
  }, [path, values, setReports]);
}

export function useUnreadableValues(): UnreadableValue[] {
  const path = useScreenPath();
  const search = useSearch({ strict: false }) as Record<string, string | undefined>;
  const reports = useAtomValue(reportsAtom);
  return Object.entries(search).flatMap(([name, text]) => {
    const report = reports[`${path}?${name}`];
    return report && report.text === text ? report : [];
  });
}
