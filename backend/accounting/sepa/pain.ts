/** pain.008.001.08 and pain.001.001.09, as the German banks' schemas narrow them. Within SEPA they need no BIC or address. */

import { create } from 'xmlbuilder2';
import { fromJson } from '#backend/platform/db/table.ts';
import { defined } from '#common/defined.ts';
import { toEuros, type Cents } from '#common/domain/money.ts';
import { fold } from '#common/domain/words.ts';
import type { Account } from '../bank-accounts/sealing.ts';
import type { OrderRow, RunRow } from './tables.ts';

type Order = Pick<OrderRow, 'id' | 'cents' | 'purpose' | 'mandate'> & Account;

const UNKNOWN = 'NOTPROVIDED';

function spellOut(letter: string): string {
  const plain = fold(letter);
  return letter === letter.toLowerCase() ? plain : plain.charAt(0).toUpperCase() + plain.slice(1);
}

/** In the characters that every bank of the SEPA takes. */
export const toSepaText = (text: string, length: number): string =>
  text
    .normalize()
    .replace(/\p{L}/gu, spellOut)
    .replaceAll('&', '+')
    .replace(/[‐-―]/g, '-')
    .replace(/[^A-Za-z\d/?:().,'+-]+/g, ' ')
    .trim()
    .slice(0, length)
    .trim();

const writeAmount = (cents: Cents): string => toEuros(Math.abs(cents)).toFixed(2);

const writeParty = ({ holder }: Account): object => ({ Nm: toSepaText(holder, 70) || UNKNOWN });

const writeAccount = ({ iban }: Account): object => ({ Id: { IBAN: iban } });

const ANY_BANK = { FinInstnId: { Othr: { Id: UNKNOWN } } };

function writeDebit(order: Order): object {
  const { reference, date, isAmended } = fromJson(defined(order.mandate));
  // The code stands for "same mandate, new debtor account".
  const amendment = { AmdmntInd: 'true', AmdmntInfDtls: { OrgnlDbtrAcct: { Id: { Othr: { Id: 'SMNDA' } } } } };
  return {
    PmtId: { EndToEndId: order.id },
    InstdAmt: { '@Ccy': 'EUR', '#': writeAmount(order.cents) },
    DrctDbtTx: { MndtRltdInf: { MndtId: reference, DtOfSgntr: date, ...(isAmended && amendment) } },
    DbtrAgt: ANY_BANK,
    Dbtr: writeParty(order),
    DbtrAcct: writeAccount(order),
    RmtInf: { Ustrd: order.purpose },
  };
}

const writeTransfer = (order: Order): object => ({
  PmtId: { EndToEndId: order.id },
  Amt: { InstdAmt: { '@Ccy': 'EUR', '#': writeAmount(order.cents) } },
  Cdtr: writeParty(order),
  CdtrAcct: writeAccount(order),
  RmtInf: { Ustrd: order.purpose },
});

export function writePain(run: RunRow, orders: readonly Order[]): string {
  const town = fromJson(run.town);
  const sums = { NbOfTxs: String(orders.length), CtrlSum: writeAmount(run.cents) };
  const GrpHdr = {
    MsgId: run.id,
    CreDtTm: new Date(run.timeCreated).toISOString(),
    ...sums,
    InitgPty: writeParty(town),
  };
  const SvcLvl = { Cd: 'SEPA' };
  const writeDebits = (): object => ({
    '@xmlns': 'urn:iso:std:iso:20022:tech:xsd:pain.008.001.08',
    CstmrDrctDbtInitn: {
      GrpHdr,
      PmtInf: {
        PmtInfId: run.id,
        PmtMtd: 'DD',
        ...sums,
        // Since 2016 a mandate's first debit may be marked as recurring too.
        PmtTpInf: { SvcLvl, LclInstrm: { Cd: 'CORE' }, SeqTp: 'RCUR' },
        ReqdColltnDt: run.date,
        Cdtr: writeParty(town),
        CdtrAcct: writeAccount(town),
        CdtrAgt: ANY_BANK,
        ChrgBr: 'SLEV',
        CdtrSchmeId: { Id: { PrvtId: { Othr: { Id: town.creditorId, SchmeNm: { Prtry: 'SEPA' } } } } },
        DrctDbtTxInf: orders.map(writeDebit),
      },
    },
  });
  const writeTransfers = (): object => ({
    '@xmlns': 'urn:iso:std:iso:20022:tech:xsd:pain.001.001.09',
    CstmrCdtTrfInitn: {
      GrpHdr,
      PmtInf: {
        PmtInfId: run.id,
        PmtMtd: 'TRF',
        ...sums,
        PmtTpInf: { SvcLvl },
        ReqdExctnDt: { Dt: run.date },
        Dbtr: writeParty(town),
        DbtrAcct: writeAccount(town),
        DbtrAgt: ANY_BANK,
        ChrgBr: 'SLEV',
        CdtTrfTxInf: orders.map(writeTransfer),
      },
    },
  });
  const Document = run.kind === 'debit' ? writeDebits() : writeTransfers();
  return create({ version: '1.0', encoding: 'UTF-8' }, { Document }).end({ prettyPrint: true });
}
