import type { TObject } from 'typebox';
import type { FieldChange } from '#common/api/platform/history.ts';
import { formatDate, formatEuros } from '#common/domain/format.ts';
import { filenameInLink } from '#common/domain/uploads.ts';

interface Described {
  title?: string;
  description?: string;
  'x-input'?: string;
  'x-labels'?: Record<string, string>;
  items?: Described;
  properties?: Record<string, Described>;
}

const LONGEST_VALUE = 200;

const fieldsOf = (value: unknown): Record<string, unknown> => (value ?? {}) as Record<string, unknown>;

function describeText(schema: Described, text: string): string {
  if (schema['x-input'] === 'date') return text && formatDate(text);
  if (schema.description?.startsWith('HTML, sanitised')) return text.replace(/(<[^>]*>\s*)+/g, ' ').trim();
  return filenameInLink(text)?.split('/').at(-1) ?? text;
}

function describe(schema: Described, value: unknown, key: string): string {
  if (Array.isArray(value)) return value.map((item) => describe(schema.items ?? {}, item, key)).join(', ');
  if (schema['x-labels']) return schema['x-labels'][String(value)] ?? '';
  if (typeof value === 'boolean') return value ? 'Ja' : 'Nein';
  if (typeof value === 'number') return /^price$|Eur$/.test(key) ? formatEuros(value) : String(value).replace('.', ',');
  return typeof value === 'string' ? describeText(schema, value) : '';
}

const shorten = (text: string): string =>
  text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE).toWellFormed()}…` : text;

function compare(schema: Described, key: string, labels: string[], before: unknown, after: unknown): FieldChange[] {
  const { items, properties } = schema;
  if (key === 'id') return [];
  if (properties) {
    return Object.entries(properties).flatMap(([name, field]) =>
      compare(field, name, [...labels, field.title ?? ''], fieldsOf(before)[name], fieldsOf(after)[name]),
    );
  }
  if (items?.properties) {
    const [olds = [], news = []] = [before, after].map((entries) => (entries ?? []) as { title?: string }[]);
    return Array.from({ length: Math.max(olds.length, news.length) }, (_, i) =>
      compare(items, key, [...labels, (news[i] ?? olds[i])?.title || `Nr. ${i + 1}`], olds[i], news[i]),
    ).flat();
  }

  const [from = '', to = ''] = [before, after].map((value) => describe(schema, value, key));
  const isUnset = (value: unknown): boolean => value === undefined || value === false;
  if (from === to || (isUnset(before) && isUnset(after))) return [];
  const label = labels.filter(Boolean).join(' › ');
  if (schema['x-input'] === 'verbatim') return [{ label, from: from && 'geheim', to: to && 'neu gesetzt' }];
  return [{ label, from: shorten(from), to: shorten(to) }];
}

/** The fields of a schema that differ, under their German titles. A secret is only said to have changed. */
export const changesBetween = (schema: TObject, before: object, after: object): FieldChange[] =>
  compare(schema as Described, '', [], before, after);

/** For lists of things that have names, where their ids would say nothing. */
export function changeOfNames(label: string, before: readonly string[], after: readonly string[]): FieldChange[] {
  const [from = '', to = ''] = [before, after].map((names) => names.toSorted().join(', '));
  return from === to ? [] : [{ label, from, to }];
}

/** For a choice among things that have ids, such as a member's roles. */
export function changeOfChoice(
  label: string,
  known: readonly { id: string; name: string }[],
  before: readonly string[],
  after: readonly string[],
): FieldChange[] {
  const namesOf = (ids: readonly string[]): string[] =>
    known.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
  return changeOfNames(label, namesOf(before), namesOf(after));
}

/** For a record that is described in words, by label. */
export const changesOfFacts = (before: Record<string, string>, after: Record<string, string>): FieldChange[] =>
  Object.entries(after)
    .map(([label, to]) => ({ label, from: before[label] ?? '', to }))
    .filter(({ from, to }) => from !== to);
