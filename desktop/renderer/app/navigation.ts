import { useBlocker, useMatches, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { useEffect, useMemo } from 'react';
import type { Static, TObject } from 'typebox';
import { queryStringOf } from '#common/client.ts';
import { checkForm } from '#common/validation/form.ts';
import type { JsonSchema } from '#common/validation/json-schema.ts';
import { useConfirm } from '../components/confirm.tsx';
import type { Screen } from './feature.ts';
import { useReportUnreadable, type UnreadableValue } from './unreadable.ts';

export const HOME = '/admin/dashboard';

export type Search = Record<string, string | undefined>;

/** Queries are plain text, with lists separated by commas, as the server takes them. */
export const parseSearch = (search: string): Search => Object.fromEntries(new URLSearchParams(search));

export const stringifySearch = (search: object): string => queryStringOf(search).replaceAll('%2C', ',');

/** The screen that is open; undefined on a path that has none. */
export const useScreen = (): Screen | undefined =>
  (useMatches().at(-1)?.staticData as { screen?: Screen } | undefined)?.screen;

export const usePathParam = (name: string): string => (useParams({ strict: false }) as Search)[name] ?? '';

function readSearch(schema: TObject, search: Search): { state: object; unreadable: UnreadableValue[] } {
  const state: Record<string, unknown> = {};
  const unreadable: UnreadableValue[] = [];
  for (const [name, field] of Object.entries(schema.properties)) {
    const text = search[name];
    const { value, errors } = checkForm(field, text);
    if (value !== undefined) state[name] = value;
    else if (text?.trim())
      unreadable.push({
        name,
        text,
        label: (field as JsonSchema).title,
        message: Object.values(errors ?? {}).join(' '),
      });
  }
  return { state, unreadable };
}

/**
 * Filters and other view state, kept in the URL and typed by a schema that is declared outside the component.
 * A value that does not fit the schema stops the `Page` until it is mended. The setter merges, and `undefined` removes.
 */
export function useUrlState<Schema extends TObject>(
  schema: Schema,
): [Partial<Static<Schema>>, (changes: Partial<Static<Schema>>) => void] {
  const search = useSearch({ strict: false }) as Search;
  const navigate = useNavigate();
  const { state, unreadable } = useMemo(() => readSearch(schema, search), [schema, search]);
  useReportUnreadable(unreadable);
  const update = (changes: object): void =>
    void navigate({
      to: '.',
      search: (current: Search) => parseSearch(stringifySearch({ ...current, ...changes })),
      replace: true,
    });
  return [state, update];
}

export const discardQuestion = {
  title: 'Änderungen verwerfen?',
  message: 'Ihre Änderungen sind noch nicht gespeichert.',
  confirm: 'Verwerfen',
  cancel: 'Weiter bearbeiten',
  intent: 'danger',
} as const;

const guards = new Set<() => boolean>();

/** For what ends every form without a navigation that could still be stopped, as signing out does. */
export const hasUnsavedChanges = (): boolean => [...guards].some((hasChanges) => hasChanges());

/** Asks before the screen, the tenant or the window is left. `LongForm` and `FormDialog` do this by themselves. */
export function useUnsavedGuard(hasChanges: () => boolean): void {
  const confirm = useConfirm();
  useEffect(() => {
    guards.add(hasChanges);
    return () => void guards.delete(hasChanges);
  }, [hasChanges]);
  useBlocker({
    enableBeforeUnload: hasChanges,
    async shouldBlockFn({ current, next }) {
      const isLeaving = current.pathname !== next.pathname || 'tenant' in next.search;
      return isLeaving && hasChanges() && !(await confirm(discardQuestion));
    },
  });
}
