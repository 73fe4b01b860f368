/**
 * The building blocks of every schema. A `title` is the field's German label, which error messages use;
 * `x-messages` replaces the message of a keyword; `x-input` names how typed text is tidied before it is checked;
 * `x-words` maps further words to values; `x-labels` has the German word for each value of a choice, for the history.
 * A field with a `default` may be left out on the wire, and is always there for the code that reads it.
 */

import type { Static, TObject, TSchema } from 'typebox';
import * as Type from 'typebox';
import type { Patch } from '../patch.ts';
import type { JsonSchema } from '../validation/json-schema.ts';

type Options = Record<string, unknown>;

/** 2200-01-01. Nothing is booked later, and every calendar library copes with it. */
export const LATEST_INSTANT = 7_258_118_400_000;

export const nullable = <T extends TSchema>(schema: T, options: Options = {}): Type.TUnsafe<Static<T> | null> => {
  const { type, enum: values } = schema as { type?: string; enum?: unknown[] };
  return Type.Unsafe({ ...schema, type: [type, 'null'], ...(values && { enum: [...values, null] }), ...options });
};

export const oneOf = <const T extends string | number>(
  title: string,
  values: readonly T[],
  options: Options = {},
): Type.TUnsafe<T> => Type.Unsafe({ title, type: typeof values[0], enum: values, ...options });

/** A choice among the keys of `labels`. */
export const labelled = <T extends string>(
  title: string,
  labels: Record<T, string>,
  options: Options = {},
): Type.TUnsafe<T> => oneOf(title, Object.keys(labels) as T[], { 'x-labels': labels, ...options });

export const text = (title: string, maxLength = 200, options: Options = {}): Type.TString =>
  Type.String({ title, maxLength, ...options });

export const requiredText = (title: string, maxLength = 200, options: Options = {}): Type.TString =>
  text(title, maxLength, { minLength: 1, ...options });

/** Text that is taken exactly as typed, spaces included. */
export const secret = (title: string, options: Options = {}): Type.TString =>
  text(title, 500, { 'x-input': 'verbatim', ...options });

export const flag = (title: string, options: Options = {}): Type.TBoolean => Type.Boolean({ title, ...options });

export const count = (title: string, options: Options = {}): Type.TInteger =>
  Type.Integer({ title, minimum: 0, maximum: 1_000_000, ...options });

export const decimal = (title: string, options: Options = {}): Type.TNumber =>
  Type.Number({ title, minimum: 0, maximum: 1_000_000, ...options });

export const euros = (title: string, options: Options = {}): Type.TNumber =>
  decimal(title, { maximum: 10_000_000, 'x-messages': { minimum: 'Preis darf nicht negativ sein' }, ...options });

export const percent = (title: string, options: Options = {}): Type.TNumber =>
  decimal(title, { maximum: 100, ...options });

const NO_INSTANT = 'Bitte geben Sie einen Zeitpunkt zwischen 1970 und 2199 an.';

export const instant = (title: string, options: Options = {}): Type.TInteger =>
  Type.Integer({
    title,
    description: 'Epoch milliseconds',
    minimum: 0,
    maximum: LATEST_INSTANT,
    'x-messages': { minimum: NO_INSTANT, maximum: NO_INSTANT },
    ...options,
  });

const patterned = (pattern: string, message: string): Options => ({ pattern, 'x-messages': { pattern: message } });

export const date = (title: string, options: Options = {}): Type.TString => {
  const message = 'Bitte geben Sie ein gültiges Datum an, etwa 01.03.2027.';
  return Type.String({
    title,
    format: 'date',
    pattern: '^(19[7-9]|2[01]\\d)\\d-',
    'x-input': 'date',
    'x-messages': { format: message, pattern: message },
    ...options,
  });
};

export const timeOfDay = (title: string, options: Options = {}): Type.TString =>
  Type.String({
    title,
    'x-input': 'time',
    ...patterned('^(([01]\\d|2[0-3]):[0-5]\\d|24:00)$', 'Bitte geben Sie eine Uhrzeit an, etwa 18:30.'),
    ...options,
  });

const MAIL_PART = '[^\\s@<>,;:"()\\[\\]\\\\]+';

/** A mail address, or empty. */
export const mail = (title = 'E-Mail', options: Options = {}): Type.TString =>
  text(title, 254, {
    'x-input': 'mail',
    ...patterned(`^(${MAIL_PART}@${MAIL_PART}\\.${MAIL_PART})?$`, 'E-Mail muss gültig sein'),
    ...options,
  });

export const requiredMail = (title = 'E-Mail'): Type.TString =>
  mail(title, {
    minLength: 1,
    'x-messages': { required: 'E-Mail ist erforderlich', pattern: 'E-Mail muss gültig sein' },
  });

/** An http or https address, or empty. */
export const webAddress = (title: string, options: Options = {}): Type.TString =>
  text(title, 1000, { ...patterned('^(https?://[^\\s/]+\\S*)?$', 'Ungültige URL.'), ...options });

/** A web address, a path on this server such as a file's link, or empty. */
export const link = (title: string, options: Options = {}): Type.TString =>
  text(title, 1000, { ...patterned('^((https?://[^\\s/]|/[^/\\\\]).*)?$', 'Ungültige URL.'), ...options });

/** A reference to an entity. Any text passes, so that an unknown id is "not found" and not "invalid". */
export const id = (title: string, options: Options = {}): Type.TString => requiredText(title, 64, options);

/** The id on a save: left out, null or empty for a new entity. */
export const idOnSave = Type.Optional(
  nullable(text('ID', 64, patterned('^[\\w-]*$', 'Erlaubt sind Buchstaben ohne Umlaute, Ziffern und Bindestriche.'))),
);

export const version = Type.Integer({ title: 'Version', description: 'A save with an older one gets 409', minimum: 0 });

export const list = <T extends TSchema>(
  title: string,
  items: T,
  maxItems = 100,
  options: Options = {},
): Type.TArray<T> => Type.Array(items, { title, maxItems, ...options });

function withoutDemands({ default: _default, required: _required, ...schema }: JsonSchema, depth: number): JsonSchema {
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]): [string, JsonSchema] => {
    const { default: _fallback, ...rest } = field;
    return [name, depth > 0 && field.type === 'object' ? withoutDemands(field, depth - 1) : rest];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** The body of a save in which every field, also within a part, may be left out and then keeps its stored value. */
export function patchOf<T extends TObject>(schema: T): Type.TUnsafe<Patch<Static<T>>> {
  const { required = [], properties = {} } = schema as JsonSchema;
  const needed = required.filter((name) => !('default' in (properties[name] ?? {}))).join(', ');
  return Type.Unsafe({
    ...withoutDemands(schema as JsonSchema, 1),
    description: `What is left out keeps its stored value. ${needed ? `A new one needs: ${needed}` : ''}`.trim(),
  });
}

/** The query parameters of every list. */
export const pageQuery = {
  limit: Type.Optional(count('Anzahl', { minimum: 1, description: 'Left out, the whole list is sent' })),
  offset: Type.Optional(count('Versatz', { maximum: 100_000_000 })),
};

/** The query parameters of a long list. */
export const cursorQuery = {
  ...pageQuery,
  after: Type.Optional(
    text('Fortsetzung', 2000, { description: 'The cursor from the `Link` header of the page before' }),
  ),
  count: Type.Optional(flag('Zählen', { description: '`false` leaves out `X-Total-Count`' })),
};

export const populateQuery = {
  populate: Type.Optional(flag('Vollständig', { description: 'Accepted; answers are always populated' })),
};

/** The version that the clerk saw. An action on a booking that has changed since is refused. */
export const seenVersion = Type.Optional(version);
