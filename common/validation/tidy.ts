import { parseDate, parseDecimal, parseTimeOfDay } from '../domain/input.ts';
import { localDateOf } from '../domain/time.ts';
import { allowsType, type JsonSchema } from './json-schema.ts';

const TRUTH: Record<string, boolean> = { true: true, 1: true, false: false, 0: false };

const ISO_INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

/** A program may name a day by an instant in it. The bounds keep `20270126` from being read as one in 1970. */
const dayOfInstant = (instant: number): string | undefined =>
  instant > 1e11 && instant < 1e13 ? localDateOf(Math.floor(instant)) : undefined;

function dayOfText(text: string): string | undefined {
  // `Date.parse` would take the 30th of February for a day in March.
  if (ISO_INSTANT.test(text)) return parseDate(text.slice(0, 10)) ? dayOfInstant(Date.parse(text)) : undefined;
  return /^\d{12,13}$/.test(text) ? dayOfInstant(Number(text)) : (parseDate(text) ?? undefined);
}

/**
 * Turns input as people and query strings write it into what the schema describes.
 *
 * It trims, reads German numbers, dates and times, fills in defaults and drops unknown fields, so that what a read
 * returned can be sent back. What it cannot read stays as it is, for the check to refuse.
 *
 * A list or text past its limit is cut to just past it. The check refuses it all the same, but no longer spends memory
 * on a message for each of a million items, or minutes on a pattern.
 */
export function tidy(schema: JsonSchema, value: unknown): unknown {
  const tidied = tidyPresent(schema, value);
  return tidied === undefined && 'default' in schema ? tidyPresent(schema, structuredClone(schema.default)) : tidied;
}

function tidyPresent(schema: JsonSchema, value: unknown): unknown {
  const { items, properties, maxItems = Infinity, maxLength = Infinity } = schema;
  if (value === undefined) return undefined;
  if (value === null) return isClearedByNull(schema) ? '' : emptyValue(schema);
  if (typeof value === 'number' && takesDigitsAsText(schema, value)) return tidyPresent(schema, String(value));
  if (typeof value === 'string') {
    const tidied = tidyText(schema, value);
    // A character takes up to two units.
    return typeof tidied === 'string' ? tidied.slice(0, 2 * maxLength + 1) : tidied;
  }
  if (typeof value === 'number' && schema['x-input'] === 'date') return dayOfInstant(value) ?? String(value);
  if (Array.isArray(value)) return items ? value.slice(0, maxItems + 1).map((item) => tidy(items, item)) : value;
  if (typeof value !== 'object' || !properties) return value;

  const result: Record<string, unknown> = {};
  for (const [key, property] of Object.entries(properties)) {
    const tidied = tidy(property, (value as Record<string, unknown>)[key]);
    if (tidied !== undefined) result[key] = tidied;
  }
  return result;
}

/** Programs send a postcode, a customer number or an entry's id as a number. */
const takesDigitsAsText = (schema: JsonSchema, value: number): boolean =>
  allowsType(schema, 'string') && !schema['x-input'] && Number.isSafeInteger(value);

/** A text that may be empty. Were null taken as left out, a save would keep what it was meant to clear. */
const isClearedByNull = (schema: JsonSchema): boolean =>
  schema.type === 'string' &&
  !(schema.enum ?? schema.minLength ?? schema.default) &&
  schema['x-input'] !== 'verbatim' &&
  new RegExp(schema.pattern ?? '', 'u').test('');

/** Null where the schema allows it; elsewhere an empty value counts as left out. */
const emptyValue = (schema: JsonSchema): null | undefined => (allowsType(schema, 'null') ? null : undefined);

function tidyText(schema: JsonSchema, raw: string): unknown {
  const kind = schema['x-input'];
  if (kind === 'verbatim') return raw.toWellFormed();

  const text = raw.replaceAll('\0', '').toWellFormed().trim();
  const isFreeText = allowsType(schema, 'string') && !schema.enum && kind !== 'date' && kind !== 'time';
  if (text === '') return isFreeText && !allowsType(schema, 'null') ? '' : emptyValue(schema);

  const words = schema['x-words'];
  if (words && Object.hasOwn(words, text)) return words[text];
  if (kind === 'mail') return text.toLowerCase();
  if (kind === 'date') return dayOfText(text) ?? text;
  if (kind === 'time') return parseTimeOfDay(text) ?? text;
  if (kind === 'coordinate') return /^[+-]?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : text;
  if (allowsType(schema, 'boolean')) return Object.hasOwn(TRUTH, text) ? TRUTH[text] : text;
  if (allowsType(schema, 'integer')) return parseDecimal(text, { isWhole: true }) ?? text;
  if (allowsType(schema, 'number')) return parseDecimal(text) ?? text;
  if (allowsType(schema, 'array')) return tidyPresent(schema, text.split(','));
  return text;
}
