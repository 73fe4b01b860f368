/** The two parts of a letter that a template places but does not shape. */

import { group as groupBy } from 'd3-array';
import { partition } from 'es-toolkit';
import type { Content, TableCell } from 'pdfmake/interfaces.js';
import { formatZeroRate } from '#common/domain/e-invoice.ts';
import { formatDate, formatNumber } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { grossOf, listDebitFacts, openCentsOf, taxSumsOf, type Issuer, type Letter } from '../letter.ts';
import { giroCodeOf } from './giro-code.ts';
import { drawQrCanvas } from './qr-canvas.ts';
import { buildRows, formatRowAmount, type Row } from './rows.ts';
import { COLORS, mm } from './style.ts';

const right = (text: string): TableCell => ({ text, alignment: 'right', noWrap: true, marginLeft: 8 });

const HEADINGS = ['Pos.', 'Leistung', 'Anzahl', 'Netto', 'USt.', 'Brutto'];

const rowOf = (line: Row, index: number): TableCell[] => [
  { text: String(index + 1), color: COLORS.muted },
  [
    [line.title, line.calculation].filter(Boolean).join(', '),

    { text: line.smallPrint, fontSize: 8, color: COLORS.muted },
  ],
  right(formatRowAmount(line)),
  right(formatCents(line.grossCents - line.taxCents)),
  right(`${formatNumber(line.taxRate)} %`),
  right(formatCents(line.grossCents)),
];

function totalsOf(letter: Letter): Content {
  const { lines, paidCents = 0, forgivenCents = 0, creditCents = 0, kind } = letter;
  const [deposits, services] = partition(lines, ({ isDeposit }) => isDeposit === true);
  const row = (label: string, cents: Cents, bold = false): TableCell[] => [
    { text: label, bold },
    { text: formatCents(cents), alignment: 'right', noWrap: true, bold },
  ];
  const sums = taxSumsOf(services).flatMap(({ rate, netCents, taxCents }) =>
    rate === 0
      ? [row('Ohne Umsatzsteuer', netCents)]
      : [row(`Netto zu ${formatNumber(rate)} %`, netCents), row(`Umsatzsteuer ${formatNumber(rate)} %`, taxCents)],
  );
  if (deposits.length > 0) sums.push(row('Kaution, kein Entgelt', grossOf(deposits)));
  const openCents = openCentsOf(letter);
  const isOverpaid = kind === 'invoice' && creditCents > 0 && openCents === 0;
  const moneyCents = paidCents - forgivenCents + (isOverpaid ? creditCents : 0);
  const paid = [
    ...(moneyCents > 0 ? [row('Bereits gezahlt', -moneyCents)] : []),
    ...(forgivenCents > 0 ? [row('Ausgebucht', -forgivenCents)] : []),
    ...(paidCents > 0
      ? [isOverpaid ? row('Ihr Guthaben', creditCents, true) : row('Noch zu zahlen', openCents, true)]
      : []),
  ];
  return {
    unbreakable: true,
    margin: [mm(88), 4, 0, 8],
    table: { widths: ['*', 'auto'], body: [...sums, row('Gesamtbetrag', grossOf(lines), true), ...paid] },
    layout: {
      hLineWidth: (index) => (index === sums.length ? 0.75 : 0),
      vLineWidth: () => 0,
      hLineColor: COLORS.text,
      paddingTop: (index) => (index === sums.length ? 4 : 1),
      paddingBottom: (index) => (index === sums.length - 1 ? 3 : 1),
    },
  };
}

/** Where the rows at 0 % differ in their reason, each reason names its rows. */
function explainZeroRates({ issuer }: Letter, rows: readonly Row[]): string[] {
  const untaxed = rows.flatMap(({ taxRate, grossCents, isDeposit, zeroRate }, index) => {
    const text = zeroRate ? zeroRate.reason && formatZeroRate(zeroRate) : issuer.taxExemptionText;
    return taxRate === 0 && grossCents !== 0 && !isDeposit ? { text, position: index + 1 } : [];
  });
  const reasons = [...groupBy(untaxed, ({ text }) => text)];
  return reasons
    .filter(([text]) => text)
    .map(([text, alike]) =>
      reasons.length > 1 ? `Pos. ${alike.map(({ position }) => position).join(', ')}: ${text}` : text,
    );
}

export function linesBlock(letter: Letter): Content {
  const rows = buildRows(letter.lines);
  const head = HEADINGS.map((text, column): TableCell => ({
    text,
    bold: true,
    fontSize: 8.5,
    alignment: column > 1 ? 'right' : 'left',
  }));
  const reasons = explainZeroRates(letter, rows);
  return [
    {
      margin: [0, 4, 0, 0],
      fontSize: 9.5,
      lineHeight: 1.05,
      table: {
        headerRows: 1,
        dontBreakRows: true,
        widths: [mm(7), '*', 'auto', 'auto', 'auto', 'auto'],
        body: [head, ...rows.map(rowOf)],
      },
      layout: {
        hLineWidth: (index) => (index === 0 ? 0 : 0.5),
        vLineWidth: () => 0,
        hLineColor: COLORS.rule,
        fillColor: (index) => (index === 0 ? COLORS.tint : null),
        paddingTop: () => 4,
        paddingBottom: () => 3,
      },
    },
    totalsOf(letter),
    reasons.length > 0 ? { stack: reasons, fontSize: 8.5, color: COLORS.muted, marginBottom: 8 } : [],
  ];
}

export function paymentBlock(letter: Letter): Content {
  const { issuer, dueDate, purpose, kind, creditCents } = letter;
  const cents = kind === 'invoice' ? openCentsOf(letter) : 0;
  if (cents === 0 && creditCents)
    return {
      text: `Sie haben ${formatCents(creditCents)} zu viel gezahlt. Wir erstatten Ihnen diesen Betrag.`,
      bold: true,
      marginBottom: 8,
    };
  if (kind !== 'invoice') return [];
  if (cents === 0) return { text: 'Der Betrag ist bereits beglichen. Vielen Dank.', marginBottom: 8 };
  if (!dueDate) return { text: `Bitte zahlen Sie ${formatCents(cents)} vor Ort.`, bold: true, marginBottom: 8 };
  if (letter.directDebit) {
    const notice = `Wir buchen ${formatCents(cents)} am ${formatDate(dueDate)} oder kurz danach per SEPA-Lastschrift ab. Bitte überweisen Sie nicht.`;
    return drawPaymentBox(notice, listDebitFacts(letter), null);
  }

  const isOverdue = letter.keptDueDate !== undefined && dueDate < localDateOf(letter.timeIssued);
  const term = isOverdue
    ? `umgehend; der Betrag war am ${formatDate(dueDate)} fällig`
    : `bis zum ${formatDate(dueDate)}`;
  return requestTransfer(issuer, { cents, purpose, term });
}

export interface Transfer {
  cents: Cents;
  purpose: string;
  /** Such as `bis zum 01.03.2027`. */
  term: string;
}

export function requestTransfer(issuer: Issuer, { cents, purpose, term }: Transfer): Content {
  const facts = [
    ['Empfänger', issuer.iban && issuer.accountHolder],
    ['IBAN', formatIban(issuer.iban)],
    ['Bank', [issuer.bank, issuer.bic].filter(Boolean).join(', ')],
    ['Verwendungszweck', purpose],
  ].filter(([, value]) => value);
  return drawPaymentBox(`Bitte zahlen Sie ${formatCents(cents)} ${term}.`, facts, giroCodeOf(issuer, cents, purpose));
}

function drawPaymentBox(text: string, facts: string[][], code: string | null): Content {
  const request: Content = [
    { text, bold: true, marginBottom: 4 },
    ...facts.map(([label = '', value = '']) => ({
      fontSize: 9.5,
      columns: [{ text: label, width: mm(33), color: COLORS.muted }, value],
    })),
  ];
  const picture: Content = code
    ? [
        drawQrCanvas(code, mm(26), mm(1.7)),
        { text: 'GiroCode für die App', fontSize: 7, color: COLORS.muted, alignment: 'center', marginTop: 2 },
      ]
    : [];
  return {
    unbreakable: true,
    margin: [0, 2, 0, 10],
    table: { widths: ['*', mm(26)], body: [[request, picture]] },
    layout: {
      defaultBorder: false,
      fillColor: COLORS.tint,
      paddingLeft: () => 9,
      paddingRight: () => 9,
      paddingTop: () => 8,
      paddingBottom: () => 4,
    },
  };
}
