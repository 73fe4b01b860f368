/** A ZIP with all that an auditor asks for about a period. It is written file by file, however many there are. */

import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { batchesOf, countOf } from '#backend/platform/http/paging.ts';
import type { DayRange } from '#common/api/accounting/documents.ts';
import { formatDate, formatDateTime, formatNumber } from '#common/domain/format.ts';
import { fieldProblem } from '#common/errors.ts';
import { documentsCsv } from '../documents/exports.ts';
import { pdfOf, readInvoiceXml } from '../documents/pdf/store.ts';
import { boundsOf, filteredDocuments } from '../documents/queries.ts';
import { titleOf, type DocumentRow } from '../documents/tables.ts';
import { findLastClosedDay } from '../ledger/periods.ts';
import { getBatch, nameCover, readCover } from './batches.ts';
import { listJournalFiles } from './journal.ts';
import { batchesTable } from './tables.ts';

type File = [path: string, content: Buffer | Readable];

/** A plain ZIP holds 65,535 files and 4 GB. */
const MOST_DOCUMENTS = 25_000;

async function writeGuide({ db, tenant }: TenantContext, { from, until }: DayRange): Promise<Buffer> {
  const closed = await findLastClosedDay(db);
  const lines = [
    `Prüferexport: ${tenant.name}`,
    `Zeitraum: ${from ? formatDate(from) : 'Beginn'} bis ${formatDate(until ?? Date.now())}, nach dem Tag der Buchung`,
    `Erstellt am: ${formatDateTime(Date.now())}`,
    `Abgeschlossen: ${closed ? `bis zum ${formatDate(closed)}` : 'nein'}`,
    '',
    'Journal/Forderungen.csv  Jede Forderung und jedes Storno, auch ohne Rechnung',
    'Journal/Zahlungen.csv    Zahlungen, Erstattungen, Ausbuchungen und ihre Rücknahmen',
    'Journal/Zuordnungen.csv  Welcher Teil einer Zahlung welche Forderung ausgleicht',
    'Journal/Belege.csv       Die Positionen aller Belege mit Netto, Steuer und Brutto',
    'Belege/                  Jeder Beleg als PDF, E-Rechnungen auch als XML',
    'Uebergaben/              Die Dateien für die Kasse mit ihren Annahmeanordnungen',
    'SHA256SUMS               Die Prüfsumme jeder Datei',
    '',
    'Die Tabellen sind in UTF-8, mit Semikolon und Dezimalkomma. Beträge sind brutto in Euro.',
    'Kein Eintrag wird geändert oder gelöscht; eine Korrektur ist ein weiterer Eintrag.',
    'Die laufenden Nummern gelten für alle Mandanten des Servers und haben deshalb Lücken. Belegnummern haben keine.',
  ];
  return Buffer.from(lines.map((line) => `${line}\r\n`).join(''));
}

async function* listFiles(context: TenantContext, range: DayRange): AsyncGenerator<File> {
  const { db } = context;
  yield ['LIESMICH.txt', await writeGuide(context, range)];
  for (const [name, write] of Object.entries(listJournalFiles(db, boundsOf(range)))) yield [`Journal/${name}`, write()];
  yield ['Journal/Belege.csv', documentsCsv(db, range)];

  const source = {
    rows: filteredDocuments(db, range),
    orderBy: ['timeIssued', 'pk'],
    present: (rows: DocumentRow[]) => rows,
  };
  for await (const documents of batchesOf(source, {}, 50)) {
    for (const document of documents) {
      yield [`Belege/${titleOf(document)}`, await pdfOf(db, document)];
      if (document.eInvoiceFormat) yield [`Belege/${document.number}.xml`, await readInvoiceXml(db, document)];
    }
  }
  for (const sequence of await db.from(batchesTable).whereBetween('timeCreated', boundsOf(range)).pluck('sequence')) {
    const batch = await getBatch(db, String(sequence));
    yield [`Uebergaben/${batch.fileName}`, await readBlob(db, batch.fileBlobPk)];
    yield [`Uebergaben/${nameCover(batch)}`, await readCover(db, batch)];
  }
}

async function* packFiles(files: AsyncIterable<File>): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  const checksums: string[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  async function* pack([path, content]: File): AsyncGenerator<Uint8Array> {
    const entry = path.endsWith('.pdf') ? new ZipPassThrough(path) : new ZipDeflate(path);
    const hash = createHash('sha256');
    zip.add(entry);
    for await (const bytes of (Buffer.isBuffer(content) ? [content] : content) as AsyncIterable<Buffer>) {
      hash.update(bytes);
      entry.push(bytes);
      yield* packed.splice(0);
    }
    entry.push(new Uint8Array(), true);
    checksums.push(`${hash.digest('hex')}  ${path}\n`);
  }
  for await (const file of files) yield* pack(file);
  yield* pack(['SHA256SUMS', Buffer.from(checksums.join(''))]);
  zip.end();
  yield* packed;
}

export async function exportForAuditor(context: TenantContext, range: DayRange): Promise<Readable> {
  const count = await countOf(filteredDocuments(context.db, range));
  if (count > MOST_DOCUMENTS)
    throw fieldProblem(
      'from',
      `Der Zeitraum hat ${formatNumber(count)} Belege, ein Export fasst ${formatNumber(MOST_DOCUMENTS)}. Bitte teilen Sie ihn auf.`,
    );
  return Readable.from(packFiles(listFiles(context, range)), { objectMode: false });
}
