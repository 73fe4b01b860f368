/** Tells the formats apart by their content, and opens archives. */

import { isDeepStrictEqual } from 'node:util';
import { sumBy, uniqWith } from 'es-toolkit';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { decodeText } from '#backend/platform/reading/encoding.ts';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { formatNumber } from '#common/domain/format.ts';
import { compareTexts } from '#common/domain/words.ts';
import { readCamt } from './camt.ts';
import { readBankCsv } from './csv.ts';
import { isMt940, readMt940 } from './mt940.ts';
import type { Movement, Statement, StatementFile } from './statement.ts';

const MOST_MOVEMENTS = 50_000;
const MOST_FILES = 2000;
const MOST_UNPACKED_MB = 50;

const UNKNOWN_FORMAT =
  'Die Datei ist kein Kontoauszug. Möglich sind camt.052, camt.053, camt.054, MT940, CSV der Sparkasse und ZIP-Archive davon.';

/** To the widths of the database's columns, which exceed those of any format. */
const tidy = (text: string, length: number): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, length)
    .toWellFormed();

const tidyMovement = (movement: Movement): Movement => ({
  ...movement,
  currency: tidy(movement.currency, 10),
  name: tidy(movement.name, 200),
  iban: tidy(movement.iban, 64),
  purpose: tidy(movement.purpose, 1000),
  endToEndId: tidy(movement.endToEndId, 64),
  batchId: tidy(movement.batchId, 64),
  bankReference: tidy(movement.bankReference, 64),
});

function readFile(content: Buffer): Statement[] {
  const text = decodeText(content, UNKNOWN_FORMAT).trim();
  const isXml = text.startsWith('<');
  const statements = isXml ? readCamt(text) : isMt940(text) ? readMt940(text) : readBankCsv(text, 2 * MOST_MOVEMENTS);
  if (!statements || (isXml && statements.length === 0)) throw new UnreadableFile(UNKNOWN_FORMAT);
  // A banking program that appends to its file may hold a day twice. Equal balances tell that from two equal payments.
  return uniqWith(statements, (a, b) => a.closingCents !== null && isDeepStrictEqual(a, b)).map((statement) => ({
    ...statement,
    account: tidy(statement.account, 64),
    movements: statement.movements.map(tidyMovement),
  }));
}

/** Folders, what a Mac adds, and the statement as a PDF, which some banks put beside it. */
const isBeside = ({ name }: UnzipFileInfo): boolean => /\/$|(^|\/)(\.|__MACOSX\/)|\.pdf$/i.test(name);

/** The sizes are judged before anything is unpacked. A file that is larger than it says is cut off, and then unreadable. */
function readArchive(content: Buffer): StatementFile[] {
  const listed: UnzipFileInfo[] = [];
  unzipSync(content, { filter: (file) => !isBeside(file) && listed.push(file) < 0 });
  if (sumBy(listed, ({ originalSize, size }) => Math.max(originalSize, size)) > MOST_UNPACKED_MB * 1024 * 1024)
    throw new UnreadableFile(`Das Archiv ist entpackt größer als ${MOST_UNPACKED_MB} MB. Bitte teilen Sie es auf.`);
  if (listed.length > MOST_FILES)
    throw new UnreadableFile(`Das Archiv hat mehr als ${formatNumber(MOST_FILES)} Dateien. Bitte teilen Sie es auf.`);
  if (listed.length === 0 || listed.some(({ name }) => name === '[Content_Types].xml'))
    throw new UnreadableFile(UNKNOWN_FORMAT);
  return Object.entries(unzipSync(content, { filter: (file) => !isBeside(file) }))
    .toSorted(([a], [b]) => compareTexts(a, b))
    .map(([path, bytes]) => {
      const name = tidy(path, 200);
      try {
        return { name, statements: readFile(Buffer.from(bytes)) };
      } catch (error) {
        throw error instanceof UnreadableFile ? new UnreadableFile(`${name}: ${error.message}`) : error;
      }
    });
}

export function readStatementFiles(content: Buffer): StatementFile[] {
  const isArchive = ['504b0304', '504b0506'].includes(content.toString('hex', 0, 4));
  const files = isArchive ? readArchive(content) : [{ name: '', statements: readFile(content) }];
  const statements = files.flatMap((file) => file.statements);
  if (sumBy(statements, ({ movements, pendingCount }) => movements.length + pendingCount) > MOST_MOVEMENTS)
    throw new UnreadableFile(
      `Die Datei hat mehr als ${formatNumber(MOST_MOVEMENTS)} Umsätze. Bitte teilen Sie sie auf.`,
    );
  return files;
}
