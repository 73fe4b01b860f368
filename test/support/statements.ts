/** Invented bank statements. An entry is `{ cents, purpose }`, and whatever else the builders below read. */

import { randomUUID } from 'node:crypto';
import { sumBy } from 'es-toolkit';
import { localDateOf } from '#common/domain/time.ts';

/** That of `invoicing`. */
export const TOWN_IBAN = 'DE89370400440532013000';
export const PAYER_IBAN = 'DE02120300000000202051';

const OPENING_CENTS = 100_000;

const complete = (entry) => ({
  date: localDateOf(Date.now()),
  name: 'Zeno Zahler',
  iban: PAYER_IBAN,
  purpose: '',
  currency: 'EUR',
  cents: entry.parts && sumBy(entry.parts, ({ cents }) => cents),
  ...entry,
});

const close = (entries) =>
  OPENING_CENTS + sumBy(entries.map(complete), ({ cents, isPending }) => (isPending ? 0 : cents));

const euros = (cents, mark = '.') => (Math.abs(cents) / 100).toFixed(2).replace('.', mark);

const cut = (text, width) => text.match(new RegExp(`.{1,${width}}`, 'g')) ?? [];

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const tag = (path, content) =>
  content ? path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content) : '';

const CAMT = { '052': 'BkToCstmrAcctRpt/Rpt', '053': 'BkToCstmrStmt/Stmt', '054': 'BkToCstmrDbtCdtNtfctn/Ntfctn' };

export function buildCamt(
  entries,
  { type = '053', version = 8, account = TOWN_IBAN, closingCents = close(entries) } = {},
) {
  const amount = (cents, currency = 'EUR') => `<Amt Ccy="${currency}">${euros(cents)}</Amt>`;
  const signed = (cents, currency) => amount(cents, currency) + tag('CdtDbtInd', cents < 0 ? 'DBIT' : 'CRDT');
  const balance = (code, cents) => tag('Bal', tag('Tp/CdOrPrtry/Cd', code) + signed(cents));
  function writeDetail({ cents, name, iban, purpose, endToEndId = 'NOTPROVIDED', isReturn, originalCents }) {
    const role = cents > 0 === !isReturn ? 'Dbtr' : 'Cdtr';
    return tag(
      'TxDtls',
      tag('Refs/EndToEndId', endToEndId) +
        tag('AmtDtls', tag('InstdAmt', originalCents && amount(originalCents)) + tag('TxAmt', amount(cents))) +
        tag(
          'RltdPties',
          tag(version > 6 ? `${role}/Pty/Nm` : `${role}/Nm`, escape(name)) + tag(`${role}Acct/Id/IBAN`, iban),
        ) +
        tag(
          'RmtInf',
          cut(purpose, 35)
            .map((piece) => tag('Ustrd', escape(piece)))
            .join(''),
        ) +
        tag('RtrInf/Rsn/Cd', isReturn && 'AM04'),
    );
  }
  const writeEntry = (entry) =>
    tag(
      'Ntry',
      signed(entry.cents, entry.currency) +
        tag(version > 6 ? 'Sts/Cd' : 'Sts', entry.isPending ? 'PDNG' : 'BOOK') +
        tag('BookgDt/Dt', entry.date) +
        tag('AcctSvcrRef', entry.reference) +
        tag(
          'NtryDtls',
          tag('Btch/PmtInfId', entry.batchId) +
            (entry.isSum ? [] : (entry.parts ?? [entry])).map(complete).map(writeDetail).join(''),
        ),
    );
  const balances = type === '054' ? '' : balance('OPBD', OPENING_CENTS) + balance('CLBD', closingCents);
  const body = tag('Acct/Id/IBAN', account) + balances + entries.map(complete).map(writeEntry).join('\n');
  return `<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.${type}.001.0${version}">${tag(CAMT[type], body)}</Document>`;
}

export function buildMt940(entries) {
  const balance = (cents) => `${cents < 0 ? 'D' : 'C'}270101EUR${euros(cents, ',')}`;
  const lines = entries.map(complete).flatMap(({ date, cents, name, iban, purpose, endToEndId, isReturn }) => {
    const day = date.slice(2).replaceAll('-', '');
    const pieces = [...(endToEndId ? cut(`EREF+${endToEndId}`, 27) : []), ...cut(`SVWZ+${purpose}`, 27)];
    const text = `${isReturn ? 109 : 166}?00UMSATZ${pieces.map((piece, index) => `?2${index}${piece}`).join('')}?31${iban}?32${name}`;
    return [
      `:61:${day}${day.slice(2)}${cents < 0 ? 'D' : 'C'}R${euros(cents, ',')}NTRFNONREF`,
      ...cut(`:86:${text}`, 65),
    ];
  });
  const head = [':20:STARTUMSE', ':25:37040044/532013000', ':28C:00001/001', `:60F:${balance(OPENING_CENTS)}`];
  return [...head, ...lines, `:62F:${balance(close(entries))}`, '-', ''].join('\r\n');
}

const CSV_HEAD = `Auftragskonto;Buchungstag;Valutadatum;Buchungstext;Verwendungszweck;Glaeubiger ID;Mandatsreferenz;\
Kundenreferenz (End-to-End);Sammlerreferenz;Lastschrift Ursprungsbetrag;Auslagenersatz Ruecklastschrift;\
Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;BIC (SWIFT-Code);Betrag;Waehrung;Info`;

export function buildBankCsv(entries) {
  const rows = entries.map(complete).map((entry) => {
    const { cents, originalCents, isReturn, isPending } = entry;
    const day = entry.date.slice(2).split('-').toReversed().join('.');
    return [
      [TOWN_IBAN, day, day, isReturn ? 'LS RUECKBELASTUNG' : 'GUTSCHR. UEBERWEISUNG', entry.purpose, '', ''],
      [entry.endToEndId ?? '', '', originalCents ? euros(originalCents, ',') : '', '', entry.name, entry.iban, ''],
      [(cents < 0 ? '-' : '') + euros(cents, ','), entry.currency, isPending ? 'Umsatz vorgemerkt' : 'Umsatz gebucht'],
    ].flat();
  });
  return [CSV_HEAD.split(';'), ...rows].map((cells) => `${cells.map((cell) => `"${cell}"`).join(';')}\r\n`).join('');
}

/** An entry that no other is like. */
export const uniqueEntry = (entry) => ({ reference: randomUUID().slice(0, 18), ...entry });

/** An open run without orders, for a tenant that has no account to make one with. */
export async function insertSepaRun(knex, { tenantId }) {
  const town = JSON.stringify({ holder: 'Stadtkasse', iban: TOWN_IBAN, creditorId: '' });
  const run = { id: randomUUID(), kind: 'refund', state: 'open', date: '2026-01-05', orderCount: 0, cents: 0 };
  await knex('sepa_runs').insert({ ...run, tenantId, town, timeCreated: Date.now() });
  return run;
}
