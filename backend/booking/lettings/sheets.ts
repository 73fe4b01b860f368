/** The protocol and the final statement on paper. */

import type { TenantContext } from '#backend/platform/context.ts';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import { escapeHtml } from '#backend/platform/templates.ts';
import type { Protocol, Statement } from '#common/api/booking/lettings.ts';
import { formatDateTime, formatEuros, formatPeriod } from '#common/domain/format.ts';
import { describeRest, formatQuantity, listStatementRows, measureConsumption } from '#common/domain/lettings.ts';
import { describeItems, type BookingRecord } from '../records/record.ts';
import { keepLines, typesetLetter } from './letters.ts';
import { findFiles, type LetBooking } from './store.ts';

const MOST_PHOTOS = 24;

/** A row that is high enough to write in. */
const CELL = 'margin-top:3pt;margin-bottom:3pt';

function writeTable(columns: [heading: string, percent: number][], rows: string[][], blankRows = 0): string {
  const head = columns.map(
    ([text, width]) => `<th style="width:${width}%;text-align:left"><small>${text}</small></th>`,
  );
  const body = [...rows, ...Array.from({ length: blankRows }, () => columns.map(() => ''))].map(
    (cells) => `<tr>${cells.map((cell) => `<td style="${CELL}">${escapeHtml(cell) || '&nbsp;'}</td>`).join('')}</tr>`,
  );
  return `<table style="margin-bottom:8pt"><tr>${head.join('')}</tr>${body.join('')}</table>`;
}

const writeHeading = (title: string, booking: BookingRecord): string =>
  `<h1>${title}</h1><p>${escapeHtml(describeItems(booking))}<br>${formatPeriod(booking)}</p>`;

async function writePhotos(db: TenantDb, booking: BookingRecord, { damages }: Protocol): Promise<string> {
  const files = await findFiles(db, [booking.pk]);
  const photos = damages.flatMap(({ text, photoIds }) =>
    files.filter(({ id }) => photoIds.includes(id)).map(({ blobPk }) => ({ text, blobPk })),
  );
  const { default: sharp } = await import('sharp');
  let html = '';
  for (const { text, blobPk } of photos.slice(0, MOST_PHOTOS)) {
    const picture = sharp(await readBlob(db, blobPk)).resize(900, 600, { fit: 'inside' });
    const { data, info } = await picture.jpeg().toBuffer({ resolveWithObject: true });
    const source = `data:image/jpeg;base64,${data.toString('base64')}`;
    html += `<img src="${source}" width="${Math.round(info.width / 2.5)}"><p style="margin-top:3pt"><small>Foto: ${escapeHtml(text)}</small></p>`;
  }
  return photos.length > MOST_PHOTOS ? `${html}<p>Weitere Fotos liegen bei der Buchung.</p>` : html;
}

/** Until the return is recorded it is a form, with blank rows and a code that opens it on a phone. */
export async function typesetProtocol(
  context: TenantContext,
  { booking, letting }: LetBooking,
  protocol: Protocol,
): Promise<Buffer> {
  const { keys, readings, damages, note } = protocol;
  const isForm = letting.timeReturned === null;
  const blanks = (filled: readonly unknown[]): number =>
    isForm ? Math.max(1, 3 - filled.length) : filled.length ? 0 : 1;
  const showValue = (value: number | null, unit: string): string => (value === null ? '' : formatQuantity(value, unit));
  const showTime = (time: number | null): string => (time === null ? '' : formatDateTime(time));
  const address = new URL(`/admin/uebergabe/${booking.id}?tenant=${booking.tenantId}`, context.services.publicUrl).href;
  const title = 'Übergabeprotokoll';
  const html = [
    writeHeading(title, booking),
    writeTable(
      [
        ['Schlüssel', 56],
        ['Ausgegeben', 22],
        ['Zurück', 22],
      ],
      keys.map(({ name, issued, returned }) => [name, String(issued), isForm ? '' : String(returned)]),
      blanks(keys),
    ),
    writeTable(
      [
        ['Zähler', 34],
        ['Stand bei Übergabe', 22],
        ['Stand bei Rückgabe', 22],
        ['Verbrauch', 22],
      ],
      readings.map((one) => [
        one.name,
        ...[one.start, one.end, measureConsumption(one)].map((value) => showValue(value, one.unit)),
      ]),
      blanks(readings),
    ),
    writeTable(
      [
        ['Schäden', 56],
        ['Festgestellt bei', 22],
        ['Kosten', 22],
      ],
      damages.map(({ text, isPrior, amountEur }) => [
        text,
        isPrior ? 'Übergabe' : 'Rückgabe',
        isPrior || amountEur === null ? '' : formatEuros(amountEur),
      ]),
      blanks(damages),
    ),
    note && `<p>${keepLines(note)}</p>`,
    writeTable(
      [
        ['Bestätigung', 14],
        ['Zeitpunkt', 22],
        ['Unterschrift Vermieter', 32],
        ['Unterschrift Nutzer', 32],
      ],
      [
        ['Übergabe', showTime(letting.timeHandedOver), '', ''],
        ['Rückgabe', showTime(letting.timeReturned), '', ''],
      ],
    ),
    await writePhotos(context.db, booking, protocol),
  ];
  return typesetLetter(context, booking, { title, html: html.join(''), link: isForm ? address : undefined });
}

export function typesetStatement(
  context: TenantContext,
  booking: BookingRecord,
  statement: Statement,
): Promise<Buffer> {
  const rows = listStatementRows(statement).map(([label, amount], index, all) => {
    const weight = `${CELL};font-weight:${index === all.length - 1 ? 'bold' : 'normal'}`;
    return `<tr><td style="width:78%;${weight}">${escapeHtml(label)}</td><td style="width:22%;text-align:right;${weight}">${amount}</td></tr>`;
  });
  const title = 'Endabrechnung';
  const html = `${writeHeading(title, booking)}<table style="margin-bottom:10pt">${rows.join('')}</table>
    <p>${describeRest(statement)}</p><p><small>Diese Übersicht ist keine Rechnung.</small></p>
    <p>Mit freundlichen Grüßen<br>${escapeHtml(context.tenant.name)}</p>`;
  return typesetLetter(context, booking, { title, html, time: statement.timeSettled ?? undefined });
}
