/** SWIFT's MT940, with the subfields that German banks put into `:86:`. */

import { minBy } from 'es-toolkit';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { defined } from '#common/defined.ts';
import { isIban } from '#common/domain/iban.ts';
import { parseDate } from '#common/domain/input.ts';
import type { Cents } from '#common/domain/money.ts';
import { daysBetween, type LocalDate } from '#common/domain/time.ts';
import {
  joinPieces,
  readAccount,
  readCents,
  readReference,
  readSepaText,
  RETURN_CODES,
  type Movement,
  type Statement,
} from './statement.ts';

interface Field {
  tag: string;
  value: string;
}

const FIELD = /^:(2[015]|28C?|34F|13D|6[02][FM]|6[145]|86|90[CD]):/m;
const BALANCE = /^([CD])\d{6}([A-Z]{3})([\d,]+)\s*$/;
const ENTRY =
  /^(?<valueDay>\d{6})(?<day>\d{4})? *(?<mark>R?[CD])[A-Z]?(?<amount>\d+,\d*) *(?<type>[A-Z].{3})(?<rest>.*)/;
const PIECE_WIDTH = 27;
const LINE_WIDTH = 65;

const refuse = ({ tag, value }: Field): Error =>
  new UnreadableFile(`Die Zeile „:${tag}:${value.split('\n')[0]?.slice(0, 60)}“ ist nicht lesbar.`);

/** Banks count interest to 30 February. */
const readDay = (year: number, monthAndDay: string): LocalDate | undefined =>
  parseDate(`${year}-${monthAndDay.slice(0, 2)}-${monthAndDay.slice(2)}`) ??
  (/^02(29|30)$/.test(monthAndDay) ? readDay(year, `0${Number(monthAndDay) - 1}`) : undefined);

/** The day of booking has no year. Around New Year it is not that of the value date. */
function readBookingDay(valueDay: string, day: string | undefined): LocalDate | undefined {
  const year = 2000 + Number(valueDay.slice(0, 2));
  const valueDate = readDay(year, valueDay.slice(2));
  if (!day || !valueDate) return valueDate;
  const dates = [year - 1, year, year + 1].flatMap((near) => readDay(near, day) ?? []);
  return minBy(dates, (date) => Math.abs(daysBetween(date, valueDate)));
}

type Details = Pick<Movement, 'name' | 'iban' | 'isReturn'> & ReturnType<typeof readSepaText>;

function readDetails(lines: string): Details {
  const text = lines.replaceAll('\n', '');
  if (!/^\d{3}\?\d\d/.test(text))
    return {
      name: '',
      iban: '',
      isReturn: false,
      ...readSepaText(joinPieces(lines.split('\n'), [LINE_WIDTH - ':86:'.length, LINE_WIDTH])),
    };
  const pieces = text.split(/\?(?=\d\d)/).slice(1);
  const readPieces = (keys: RegExp): string =>
    joinPieces(
      pieces.filter((piece) => keys.test(piece)).map((piece) => piece.slice(2)),
      [PIECE_WIDTH],
    );
  const account = readAccount(readPieces(/^31/));
  const fields = readSepaText(readPieces(/^(2\d|6[0-3])/));
  return {
    name: readPieces(/^3[23]/),
    iban: isIban(account) ? account : '',
    isReturn: RETURN_CODES.includes(text.slice(0, 3)),
    ...fields,
    purpose: fields.purpose.trim() || readPieces(/^00/),
  };
}

function readMovement(field: Field, next: Field | undefined, currency: string): Movement {
  const { valueDay = '', day, mark = '', amount = '', type, rest = '' } = ENTRY.exec(field.value)?.groups ?? {};
  const date = readBookingDay(valueDay, day);
  if (!date) throw refuse(field);
  const details = readDetails(next?.tag === '86' ? next.value : '');
  const [ownReference = '', bankReference = ''] = rest.split('//');
  const original = /\/OCMT\/EUR(\d+,\d*)/.exec(field.value)?.[1];
  return {
    ...details,
    date,
    // The reversal of a debit is a credit.
    cents: mark === 'C' || mark === 'RD' ? readCents(amount) : 0 - readCents(amount),
    currency,
    batchId: details.batchId || readReference(ownReference),
    bankReference: readReference(bankReference),
    isReturn: details.isReturn || mark.startsWith('R') || type === 'NRTI',
    originalCents: details.originalCents ?? (original ? readCents(original) : null),
    batchCents: null,
  };
}

function readBalance(field: Field | undefined): { cents: Cents; currency: string } {
  if (!field) throw new UnreadableFile('Der Auszug ist unvollständig: Es fehlt der Anfangs- oder der Schlusssaldo.');
  const [, mark, currency = '', amount] = BALANCE.exec(field.value.split('\n')[0] ?? '') ?? [];
  if (!amount) throw refuse(field);
  return { cents: mark === 'C' ? readCents(amount) : 0 - readCents(amount), currency };
}

function readStatement(fields: readonly Field[]): Statement {
  const find = (start: string): Field | undefined => fields.find(({ tag }) => tag.startsWith(start));
  const head = { format: 'mt940', account: readAccount(find('25')?.value ?? '') } as const;
  // An MT942, which banks append, lists what is not booked yet.
  if (find('34F')) {
    const pendingCount = fields.filter(({ tag }) => tag === '61').length;
    return { ...head, currency: 'EUR', openingCents: null, closingCents: null, movements: [], pendingCount };
  }
  const { cents: openingCents, currency } = readBalance(find('60'));
  return {
    ...head,
    currency,
    openingCents,
    closingCents: readBalance(find('62')).cents,
    movements: fields.flatMap((field, index) =>
      field.tag === '61' ? readMovement(field, fields[index + 1], currency) : [],
    ),
    pendingCount: 0,
  };
}

export const isMt940 = (text: string): boolean => /(^|@@):20:/m.test(text) && /(^|@@):25:/m.test(text);

export function readMt940(text: string): Statement[] {
  // A space past the width of a line is padding. One within it may part two words.
  const lines = text.split(/\r|\n|@@/).map((line) => line.slice(0, LINE_WIDTH) + line.slice(LINE_WIDTH).trimEnd());
  const [, ...parts] = lines.filter(Boolean).join('\n').split(FIELD);
  const statements: Field[][] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const tag = defined(parts[index]);
    if (tag === '20') statements.push([]);
    statements.at(-1)?.push({ tag, value: defined(parts[index + 1]).trimEnd() });
  }
  return statements.map(readStatement);
}
