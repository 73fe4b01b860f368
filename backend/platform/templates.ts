/** Renders the HTML templates that tenants write, in Liquid. They reach nothing but the data that they are given. */

import type { Liquid, Template } from 'liquidjs';
import { LRUCache } from 'lru-cache';
import { TIME_ZONE } from '#common/domain/format.ts';
import { fieldProblem } from '#common/errors.ts';

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Markup that we have built, and that a template puts out as it is. Any other value is escaped. */
export class Html {
  readonly #markup: string;

  constructor(markup: string) {
    this.#markup = markup;
  }

  toString(): string {
    return this.#markup;
  }
}

/** Its message is German, and names the line. */
export class TemplateError extends Error {}

const LONGEST_OUTPUT = 2_000_000;

/** The first three read files; the others put out values without escaping them. */
const FORBIDDEN_TAGS = ['include', 'render', 'layout', 'echo', 'cycle'];

/** Of the one template that is being rendered. Liquid's own limit misses a `capture` that doubles its text. */
let charactersPut = 0;

function outputOf(value: unknown): string {
  const text = value instanceof Html ? value.toString() : [value].flat().join('');
  charactersPut += text.length;
  if (charactersPut > LONGEST_OUTPUT) throw new Error('output limit exceeded');
  return value instanceof Html ? text : escapeHtml(text);
}

async function createEngine(): Promise<Liquid> {
  const { Liquid } = await import('liquidjs');
  const liquid = new Liquid({
    templates: {},
    outputEscape: outputOf,
    ownPropertyOnly: true,
    strictFilters: true,
    parseLimit: 200_000,
    renderLimit: 1000,
    memoryLimit: 5_000_000,
    timezoneOffset: TIME_ZONE,
    locale: 'de-DE',
  });
  for (const tag of FORBIDDEN_TAGS) Reflect.deleteProperty(liquid.tags, tag);
  liquid.registerFilter('raw', (value: unknown) => value);
  return liquid;
}

let engine: Promise<Liquid> | undefined;

/** Liquid's commonest complaints. */
const CAUSES: [RegExp, string][] = [
  [/^tag (\{%.*%\}) not closed/s, '$1 hat kein Ende.'],
  [/^(?:tag|output) "(.*)" not closed/s, 'Nach $1 fehlen die schließenden Klammern.'],
  [/^tag "(.*)" not found/s, 'Die Anweisung „$1“ gibt es an dieser Stelle nicht.'],
  [/^undefined filter: (.*)/s, 'Den Filter „$1“ gibt es nicht.'],
  [/^invalid value expression.*/s, 'In den Klammern fehlt ein Platzhalter oder Wert.'],
];

function inGerman(cause: string): string {
  const known = CAUSES.find(([pattern]) => pattern.test(cause));
  return known ? cause.replace(...known) : 'Bitte prüfen Sie dort die Platzhalter und Anweisungen.';
}

function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (message.includes('limit exceeded')) return 'Die Vorlage ist zu aufwendig. Bitte vereinfachen Sie ihre Schleifen.';
  const [, cause = message, line] = /^(.*), line:(\d+), col:\d+/s.exec(message) ?? [];
  return `Die Vorlage enthält einen Fehler${line ? ` in Zeile ${line}` : ''}: ${inGerman(cause).slice(0, 200)}`;
}

/** A run of mails or documents has the same template, which is parsed once. */
const parsed = new LRUCache<string, Template[], Liquid>({
  max: 10,
  memoMethod: (source, _stale, { context }) => context.parse(source),
});

export async function renderTemplate(source: string, data: object): Promise<string> {
  const liquid = await (engine ??= createEngine());
  try {
    charactersPut = 0;
    // At once, so that the time limit counts this template's work and not that of other requests.
    const output = liquid.renderSync(parsed.memo(source, { context: liquid }), data) as string;
    if (output.length > LONGEST_OUTPUT) throw new Error('output limit exceeded');
    return output;
  } catch (error) {
    throw new TemplateError(explain(error));
  }
}

/** For a template that a request has in `field`: a fault in it refuses the request. */
export const renderSubmitted = (source: string, data: object, field: string): Promise<string> =>
  renderTemplate(source, data).catch((error: unknown) => {
    throw error instanceof TemplateError ? fieldProblem(field, error.message) : error;
  });

/** Where a template names something that `data` lacks, and so prints nothing. Empty for one that cannot be read. */
export async function unknownNamesIn(source: string, data: object): Promise<{ name: string; line: number }[]> {
  const liquid = await (engine ??= createEngine());
  const analysis = await liquid.parseAndAnalyze(source).catch(() => null);
  return Object.entries(analysis?.globals ?? {})
    .filter(([name]) => !Object.hasOwn(data, name))
    .map(([name, [first]]) => ({ name, line: first?.location.row ?? 1 }));
}
