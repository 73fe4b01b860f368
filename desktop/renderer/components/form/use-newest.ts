/** Forms whose entity has been saved by someone else since they were filled. */

import { useEffect, useState } from 'react';
import { Problem, problemOf, type ProblemDocument } from '#common/errors.ts';
import { listOverruled, mergeValues } from '#common/merge.ts';
import { schemaAt, type SchemaForm } from './use-form.ts';

type Versioned = { version?: number };

export const CAUGHT_UP = new Problem('entity.stale', {
  detail:
    'Jemand anderes hat diesen Eintrag inzwischen geändert. Das Formular zeigt jetzt den neuen Stand, zusammen mit Ihren Eingaben. Bitte prüfen Sie es und speichern Sie erneut.',
}).document;

export const CAUGHT_UP_WITH_OWN = new Problem('entity.stale', {
  title: 'Ihr voriger Versuch ist doch angekommen',
  detail: 'Was Sie seitdem geändert haben, ist noch nicht gespeichert. Bitte prüfen Sie es und speichern Sie erneut.',
}).document;

/**
 * After a save that was refused as stale, takes the colleague's value for each field that was left alone. Where the user's
 * own save has arrived without an answer, only what was typed since then counts as typed.
 */
export function useCatchUp<Values extends Versioned>(
  form: SchemaForm<Values>,
  newest: Values | undefined,
  specialNotice?: ProblemDocument,
): void {
  const { reset, getValues } = form;
  const { problem, arrived, schema, showProblem } = form.status;
  const { defaultValues } = form.formState;
  useEffect(() => {
    const isOutdated = problem?.code === 'entity.stale' || (problem && arrived && !specialNotice);
    if (!isOutdated || !newest || (newest.version ?? 0) <= (getValues().version ?? 0)) return;
    const base = arrived ?? defaultValues;
    const notice = specialNotice ?? (arrived ? CAUGHT_UP_WITH_OWN : CAUGHT_UP);
    const values = mergeValues(base, getValues(), newest) as Values;
    reset(newest);
    reset(values, { keepDefaultValues: true });
    const titles = listOverruled(base, values, newest).flatMap((path) => schemaAt(schema, path)?.title ?? []);
    const warning = ` Hier ersetzt Ihre Eingabe die andere Änderung: ${[...new Set(titles)].join(', ')}.`;
    showProblem(titles.length > 0 ? { ...notice, detail: notice.detail + warning } : notice);
  }, [newest, specialNotice, problem, arrived, schema, defaultValues, reset, getValues, showProblem]);
}

/** Lets an untouched form follow its entity, whose first answer may be an old one from the cache. */
function useFollowing<Values extends Versioned>(form: SchemaForm<Values>, entity: Values): void {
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

/**
 * What a dialog was opened on, whatever live updates bring: its version then guards the save, and a retry is the same
 * request. Once a save is refused as stale, it is the newest.
 */
export function useSeen<Value>(newest: Value, refusal: Error | null): Value {
  const [seen, setSeen] = useState(newest);
  if (refusal && problemOf(refusal).code === 'entity.stale' && seen !== newest) setSeen(newest);
  return seen;
}

/** The row that a dialog was opened for, as its list has it now. */
export const newestOf = <Row extends { id: string }>(row: Row | undefined, rows: Row[] = []): Row | undefined =>
  rows.find(({ id }) => id === row?.id) ?? row;
