/** Joins what was typed with what a colleague has saved since both began from `base`. */

import { uniqBy } from 'es-toolkit';
import { isPart } from './patch.ts';

const keyOf = (value: unknown): string => JSON.stringify(value);

const holds = (list: readonly unknown[], entry: unknown): boolean => list.map(keyOf).includes(keyOf(entry));

/** The colleague's list without what was taken from it here. What was added here keeps its place, as a renamed rank must. */
export function mergeLists<Entry>(base: Entry[], typed: Entry[], theirs: Entry[]): Entry[] {
  const kept = theirs.filter((entry) => holds(typed, entry) || !holds(base, entry));
  let place = kept.length;
  for (const entry of typed.toReversed()) {
    const found = kept.map(keyOf).indexOf(keyOf(entry));
    if (found >= 0) place = found;
    else if (!holds(base, entry)) kept.splice(place, 0, entry);
  }
  return uniqBy(kept, keyOf);
}

/** Rather than another row in its place, which must not inherit, say, a role that was meant for this one. */
function isEditOf(row: unknown, edit: unknown): boolean {
  if (!isPart(row) || !isPart(edit)) return false;
  const isKept = (name: string): boolean => keyOf(row[name]) === keyOf(edit[name]);
  const names = Object.keys(row);
  const identity = ['id', 'mail'].find((name) => row[name]);
  return identity ? isKept(identity) : names.length === 1 || names.some(isKept);
}

/** A row that both have edited stays one row. */
function mergeRows(base: unknown[], typed: unknown[], theirs: unknown[]): unknown[] {
  const [own, other] = [[...typed], [...theirs]];
  const listEdits = (rows: unknown[]): unknown[] => {
    const gone = base.filter((row) => !holds(rows, row));
    const added = rows.filter((row) => !holds(base, row));
    return base.map((row) => {
      if (!gone.includes(row)) return undefined;
      const edit = [added[gone.indexOf(row)], ...added].find((one) => isEditOf(row, one));
      if (edit) added[added.indexOf(edit)] = undefined;
      return edit;
    });
  };
  const [ownEdits, otherEdits] = [listEdits(typed), listEdits(theirs)];
  for (const [index, row] of base.entries()) {
    const [ownEdit, otherEdit] = [ownEdits[index], otherEdits[index]];
    if (!isPart(ownEdit) || !isPart(otherEdit)) continue;
    own[typed.indexOf(ownEdit)] = other[theirs.indexOf(otherEdit)] = mergeValues(row, ownEdit, otherEdit);
  }
  return mergeLists(base, own, other);
}

/** The dotted paths at which the joined values lack what the colleague has set, because it was typed here too. */
export function listOverruled(base: unknown, joined: unknown, theirs: unknown, path: string[] = []): string[] {
  if (keyOf(theirs) === keyOf(base) || keyOf(theirs) === keyOf(joined)) return [];
  const versions = [base, joined, theirs];
  if (Array.isArray(base) && !versions.every((list) => Array.isArray(list) && list.length === base.length)) return [];
  if (!versions.every((value) => isPart(value) || Array.isArray(value))) return [path.join('.')];
  const [before, kept, other] = versions as Record<string, unknown>[];
  return Object.keys({ ...other }).flatMap((name) =>
    listOverruled(before?.[name], kept?.[name], other?.[name], [...path, name]),
  );
}

/** What was typed wins. Lists are joined by entry, so that what a colleague added stays, and what they withdrew stays withdrawn. */
export function mergeValues(base: unknown, typed: unknown, theirs: unknown): unknown {
  if (isPart(base) && isPart(typed) && isPart(theirs)) {
    const names = Object.keys({ ...typed, ...theirs });
    return Object.fromEntries(names.map((name) => [name, mergeValues(base[name], typed[name], theirs[name])]));
  }
  if (keyOf(typed) === keyOf(base)) return theirs;
  if (keyOf(theirs) === keyOf(base)) return typed;
  return Array.isArray(base) && Array.isArray(typed) && Array.isArray(theirs) ? mergeRows(base, typed, theirs) : typed;
}
