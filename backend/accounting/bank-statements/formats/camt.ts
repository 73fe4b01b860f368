/** camt.052, 053 and 054 in any version. Many banks' files fail their own schema, so it is not checked. */

import { memoize, sumBy } from 'es-toolkit';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { UnreadableFile } from '#backend/platform/reading/unreadable.ts';
import { parseDate } from '#common/domain/input.ts';
import type { Cents } from '#common/domain/money.ts';
import { localDateOf, type LocalDate } from '#common/domain/time.ts';
import {
  joinPieces,
  readAccount,
  readCents,
  readReference,
  RETURN_CODES,
  type Movement,
  type Statement,
  type StatementFormat,
} from './statement.ts';

const PATHS: [StatementFormat, string][] = [
  ['camt.052', 'Document/BkToCstmrAcctRpt/Rpt'],
  ['camt.053', 'Document/BkToCstmrStmt/Stmt'],
  ['camt.054', 'Document/BkToCstmrDbtCdtNtfctn/Ntfctn'],
];

const parser = new XMLParser({
  removeNSPrefix: true,
  ignoreAttributes: (name) => name !== 'Ccy',
  attributeNamePrefix: '',
  // `000123` is a reference and no number, and a space at the end of a piece of text parts two words.
  parseTagValue: false,
  trimValues: false,
  // This also reads `&#252;`.
  htmlEntities: true,
  // Spelling out each element's path would take a fifth of the time.
  jPath: false,
});

type Node = string | { [name: string]: Node | Node[] };

const splitPath = memoize((path: string) => path.split('/'));

/** Plain loops, because it runs some fifty times for each entry. */
function findAll(node: Node | undefined, path: string): Node[] {
  let nodes = node === undefined ? [] : [node];
  for (const name of splitPath(path)) {
    let children: Node[] = [];
    for (const parent of nodes) {
      const found = typeof parent === 'object' ? parent[name] : undefined;
      if (Array.isArray(found)) children = children.concat(found);
      else if (found !== undefined) children.push(found);
    }
    nodes = children;
  }
  return nodes;
}

const readContent = (node: Node): string =>
  typeof node === 'string' ? node : findAll(node, '#text').map(readContent).join('');

/** The text at the first of the paths that has any. The versions differ in their paths. */
function readText(node: Node | undefined, ...paths: string[]): string {
  for (const path of paths) {
    const text = findAll(node, path).map(readContent)[0]?.trim();
    if (text) return text;
  }
  return '';
}

function readSigned(amount: string, direction: string): Cents {
  if (direction !== 'CRDT' && direction !== 'DBIT')
    throw new UnreadableFile(`Beim Betrag ${amount.slice(0, 40)} fehlt, ob er Soll oder Haben ist.`);
  return direction === 'CRDT' ? readCents(amount) : 0 - readCents(amount);
}

function readDate(entry: Node): LocalDate {
  const text = readText(entry, 'BookgDt/Dt', 'BookgDt/DtTm', 'ValDt/Dt', 'ValDt/DtTm');
  const instant = /T.*(Z|[+-]\d\d:\d\d)$/.test(text) && Date.parse(text);
  const date = instant ? localDateOf(instant) : parseDate(text.slice(0, 10));
  if (!date) throw new UnreadableFile(`„${text.slice(0, 40)}“ ist kein Buchungstag.`);
  return date;
}

const isReturn = (node: Node | undefined): boolean =>
  findAll(node, 'RtrInf').length > 0 ||
  /^(true|1)$/.test(readText(node, 'RvslInd')) ||
  ['UPDD', 'RRTN'].includes(readText(node, 'BkTxCd/Domn/Fmly/SubFmlyCd')) ||
  RETURN_CODES.includes(readText(node, 'BkTxCd/Prtry/Cd').split('+')[1] ?? '');

/** A return keeps the roles of the payment that it takes back, though not at every bank. */
function readParty(detail: Node | undefined, isPayer: boolean, account: string): Pick<Movement, 'name' | 'iban'> {
  const read = (role: string): Pick<Movement, 'name' | 'iban'> => ({
    name: readText(detail, `RltdPties/${role}/Nm`, `RltdPties/${role}/Pty/Nm`),
    iban: readAccount(readText(detail, `RltdPties/${role}Acct/Id/IBAN`)),
  });
  const [usual, other] = isPayer ? [read('Dbtr'), read('Cdtr')] : [read('Cdtr'), read('Dbtr')];
  const isSwapped = usual.iban === account || (!usual.name && !usual.iban);
  return isSwapped && other.iban && other.iban !== account ? other : usual;
}

function readPurpose(entry: Node, detail: Node | undefined): string {
  const pieces = findAll(detail, 'RmtInf/Ustrd').map(readContent);
  const references = findAll(detail, 'RmtInf/Strd').map((part) => readText(part, 'CdtrRefInf/Ref', 'RfrdDocInf/Nb'));
  const text = [joinPieces(pieces, [27, 35, 140]), ...references].join(' ').trim();
  return text || readText(detail, 'AddtlTxInf') || readText(entry, 'AddtlNtryInf');
}

function readMovements(entry: Node, account: string, format: StatementFormat): Movement[] {
  const direction = readText(entry, 'CdtDbtInd');
  const total = readSigned(readText(entry, 'Amt'), direction);
  const details = findAll(entry, 'NtryDtls/TxDtls');

  function build(detail: Node | undefined, cents: Cents, batchCents: Cents | null): Movement {
    const returns = isReturn(entry) || isReturn(detail);
    const original = returns && readText(detail, 'AmtDtls/InstdAmt/Amt');
    return {
      date: readDate(entry),
      cents,
      currency: readText(entry, 'Amt/Ccy'),
      ...readParty(detail, cents > 0 !== returns, account),
      purpose: readPurpose(entry, detail),
      endToEndId: readReference(readText(detail, 'Refs/EndToEndId')),
      batchId: readReference(readText(entry, 'NtryDtls/Btch/PmtInfId', 'NtryDtls/TxDtls/Refs/PmtInfId')),
      bankReference:
        readReference(readText(entry, 'AcctSvcrRef')) ||
        readReference(readText(detail, 'Refs/AcctSvcrRef', 'Refs/Prtry/Ref')),
      isReturn: returns,
      originalCents: original ? readCents(original) : null,
      batchCents,
    };
  }

  if (details.length <= 1) return [build(details[0], total, format === 'camt.054' && details[0] ? total : null)];
  const parts = details.map((detail) => {
    const amount = readText(detail, 'Amt', 'AmtDtls/TxAmt/Amt', 'AmtDtls/InstdAmt/Amt') || '0';
    return build(detail, readSigned(amount, readText(detail, 'CdtDbtInd') || direction), total);
  });
  // Parts that do not make up their batch would put wrong amounts on the accounts.
  const isComplete = parts.every(({ cents }) => cents !== 0) && sumBy(parts, ({ cents }) => cents) === total;
  return isComplete ? parts : [build(undefined, total, null)];
}

function readStatement(node: Node, format: StatementFormat): Statement {
  const account = readAccount(readText(node, 'Acct/Id/IBAN', 'Acct/Id/Othr/Id'));
  const currency = readText(node, 'Acct/Ccy', 'Bal/Amt/Ccy') || 'EUR';
  const readBalance = (...codes: string[]): Cents | null => {
    const balance = findAll(node, 'Bal').find((one) => codes.includes(readText(one, 'Tp/CdOrPrtry/Cd')));
    return balance ? readSigned(readText(balance, 'Amt'), readText(balance, 'CdtDbtInd')) : null;
  };
  const entries = findAll(node, 'Ntry');
  const booked = entries.filter((entry) => readText(entry, 'Sts/Cd', 'Sts') === 'BOOK');
  return {
    format,
    account,
    currency,
    openingCents: readBalance('OPBD', 'PRCD'),
    closingCents: readBalance('CLBD'),
    movements: booked
      .flatMap((entry) => readMovements(entry, account, format))
      .map((movement) => ({ ...movement, currency: movement.currency || currency })),
    pendingCount: entries.length - booked.length,
  };
}

export function readCamt(text: string): Statement[] {
  if (/<!(DOCTYPE|ENTITY)/i.test(text))
    throw new UnreadableFile(
      'Die Datei enthält XML-Entitäten oder eine DOCTYPE-Angabe. Ein Kontoauszug hat das nicht.',
    );
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw new UnreadableFile('Das XML ist unvollständig oder beschädigt. Bitte laden Sie die Datei neu von der Bank.');
  const root = parser.parse(text) as Node;
  return PATHS.flatMap(([format, path]) => findAll(root, path).map((node) => readStatement(node, format)));
}
