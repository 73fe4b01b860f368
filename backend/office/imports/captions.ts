/** What the titles, headers and footnotes around a plan say about all of its rows. */

import { fold } from '#common/domain/words.ts';
import type { Section } from './table.ts';
import { findDateRanges, findRhythm, readTimeWords, type Rhythm, type WrittenDay } from './time-words.ts';

const ABOUT_PLAN =
  /^(hinweis: )?((der|dieser) )?(\w*plan|\w*saison|\w*halbjahr|gueltig\w*|zeitraum|laufzeit|januar|februar|maerz|april|mai|juni|juli|august|september|oktober|november|dezember)\b/;

/** The nearest first. A footnote is mostly about an exception, so it counts only where it speaks of the plan. */
const listStatements = ({ headings, headers, titles, footnotes, sheetName }: Section<string>): string[] =>
  [
    ...headings,
    ...['weekday', 'date', 'time', 'from', 'until'].map((field) => headers[field] ?? ''),
    ...titles,
    ...footnotes.filter((text) => ABOUT_PLAN.test(fold(text))),
    sheetName,
  ].map(fold);

const CLOSURE = /geschlossen|sperr|schliess|pause|entfa|faellt|\bkein/;
const EXCEPT = /\b(ausser|nicht|ohne)\b/;

/** `Osterferien 22.03.–03.04. geschlossen` names the days on which the plan does not hold. */
function namesException(text: string): boolean {
  const [, before = '', after = ''] = /^(.*?)\d\d?\.([^(,;]*)/.exec(text) ?? [];
  return (
    CLOSURE.test(before + after) || EXCEPT.test(before) || (before.includes('ferien') && !/plan|beleg/.test(before))
  );
}

const FIRST_DAY = /\b(?:ab|seit):? (?:dem )?(\d\d?\. ?(?:\d\d?\.|[a-z]+ )\d{4})/;

/** The first and the last day, or only the first. A text with two periods does not say which one is meant. */
export function findPlanPeriod(section: Section<string>): WrittenDay[] {
  const texts = listStatements(section).filter((text) => !namesException(text));
  const [period] = texts.map(findDateRanges).find((ranges) => ranges.length === 1) ?? [];
  if (period) return period;
  const start = texts.find((text) => /gueltig|gilt|plan|beleg|^ab\b/.test(text) && FIRST_DAY.test(text));
  return readTimeWords(FIRST_DAY.exec(start ?? '')?.[1] ?? '')?.days ?? [];
}

/** Undefined where the plan may run on into another year. */
export function findPlanYear(section: Section<string>): number | undefined {
  const text = listStatements(section)
    .filter((statement) => !/\bstand\b|erstellt|gedruckt|ordnung|satzung/.test(statement))
    .join(' ');
  const [year, ...others] = new Set(text.match(/\b20\d\d\b(?: ?[/–-] ?\d\d)?/g));
  const isOpen = /winter|\b(ab|seit|bis) \S* ?20\d\d/.test(text);
  return year?.length === 4 && others.length === 0 && !isOpen ? Number(year) : undefined;
}

/** A plan may be drawn once for even weeks and once for odd ones. A legend speaks only of marked entries. */
export const findPlanRhythm = (section: Section<string>): Rhythm | undefined =>
  listStatements(section)
    .map(findRhythm)
    .find(({ rhythm, rest }) => rhythm?.parity !== undefined && !/gerade|[=*]/.test(rest))?.rhythm;

const ONE_WEEKDAY = /\b(?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch)s?\b(?:,? (?:den )?\d\d?\.\d\d?\.\d{4}$)?/g;

/** The day in a title such as `Hallenbelegung Montag`, with its date if it has one. */
export const findPlanDay = ({ titles }: Section<string>): string | undefined =>
  titles
    .map(fold)
    .filter(
      (text) => !/\bstand\b|erstellt|gedruckt|\b(ab|bis|vom)\b/.test(text) && !CLOSURE.test(text) && !EXCEPT.test(text),
    )
    .map((text) => text.match(ONE_WEEKDAY))
    .find((days) => days?.length === 1)?.[0];

const ABOUT_PRICES = /^(hinweis: )?(alle |die )?(preise|preisliste|entgelte|gebuehren|betraege|mieten)\b/;
const PRICE_TERMS = /\bnetto\b|\b(zzgl|ohne|exkl)\.? ?(\d+ ?% ?)?(mwst|ust)\b|\b(pro|je) (tag|stunde|std)\b/g;

/** The words for tax and unit in a note on all prices, such as `Entgelte (netto, pro Tag)`. */
export const findPriceTerms = ({ titles, footnotes }: Section<string>): string =>
  [...titles, ...footnotes]
    .map(fold)
    .flatMap((text) => (ABOUT_PRICES.test(text) && text.match(PRICE_TERMS)) || [])
    .join(' ');
