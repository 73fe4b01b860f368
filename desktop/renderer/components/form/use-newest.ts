/** Forms whose entity has been saved by someone else since they were filled. */

import { uniq } from 'es-toolkit';
import { useEffect } from 'react';
import { Problem } from '#common/errors.ts';
import { isPart } from '#common/patch.ts';
import type { SchemaForm } from './use-form.ts';

type Versioned = { version?: number };

export const CAUGHT_UP = new Problem('entity.stale', {
  detail:
    'Jemand anderes hat diesen Eintrag inzwischen geändert. Das Formular zeigt jetzt den neuen Stand, zusammen mit Ihren Eingaben. Bitte prüfen Sie es und speichern Sie erneut.',
}).document;

/** The colleague's list, with what was added to and taken from it here. */
export const mergeLists = (base: string[], typed: string[], theirs: string[]): string[] =>
  uniq([
    ...theirs.filter((entry) => typed.includes(entry) || !base.includes(entry)),
    ...typed.filter((entry) => !base.includes(entry)),
  ]);

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((entry) => typeof entry === 'string');

/** What was typed wins. A list of texts is merged by entry, so that what a colleague withdrew stays withdrawn. */
function merged(base: unknown, typed: unknown, theirs: unknown): unknown {
  if (isTexts(base) && isTexts(typed) && isTexts(theirs) && String(theirs) !== String(base))
    return mergeLists(base, typed, theirs);
  if (!isPart(base) || !isPart(typed) || !isPart(theirs))
    return JSON.stringify(typed) === JSON.stringify(base) ? theirs : typed;
  const names = Object.keys({ ...typed, ...theirs });
  return Object.fromEntries(names.map((name) => [name, merged(base[name], typed[name], theirs[name])]));
}

/** After a save that was refused as stale, takes the colleague's value for each field that was left alone. */
export function useCatchUp<Values extends Versioned>(
  form: SchemaForm<Values>,
  newest: Values | undefined,
  notice = CAUGHT_UP,
): void {
  const { reset, getValues } = form;
  const { problem, showProblem } = form.status;
  const { defaultValues } = form.formState;
  useEffect(() => {
    if (problem?.code !== 'entity.stale' || !newest || (newest.version ?? 0) <= (getValues().version ?? 0)) return;
    const values = merged(defaultValues, getValues(), newest) as Values;
    reset(newest);
    reset(values, { keepDefaultValues: true });
    showProblem(notice);
  }, [newest, notice, problem, defaultValues, reset, getValues, showProblem]);
}

/** Lets an untouched form follow its entity, whose first answer may be an old one from the cache. */
export function useFollowing<Values extends Versioned>(form: SchemaForm<Values>, entity: Values): void {
  const { reset, getValues } = form;
  const { isDirty } = form.formState;
  useEffect(() => {
    if (!isDirty && (entity.version ?? 0) > (getValues().version ?? 0)) reset(entity);
  }, [entity, isDirty, reset, getValues]);
}

export function useNewest<Values extends Versioned>(form: SchemaForm<Values>, entity: Values): void {
  useCatchUp(form, entity);
  useFollowing(form, entity);
}

/** The row that a dialog was opened for, as its list has it now. */
export const newestOf = <Row extends { id: string }>(row: Row | undefined, rows: Row[] = []): Row | undefined =>
  rows.find(({ id }) => id === row?.id) ?? row;
