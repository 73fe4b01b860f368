/** The letters of a run, in one file. */

import type { Content, TableCell } from 'pdfmake/interfaces.js';
import { customersTable } from '#backend/people/customers/tables.ts';
import type { TenantRecord } from '#backend/platform/actors.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { readBlob } from '#backend/platform/files/blobs.ts';
import type { Download } from '#backend/platform/http/reply.ts';
import { defined } from '#common/defined.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatCents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import { notFound } from '#common/errors.ts';
import { issuerOf, type Letter, type Recipient } from '../documents/letter.ts';
import type { PiledLetter } from '../documents/pdf/bundles.ts';
import { renderPdf } from '../documents/pdf/renderer.ts';
import { readLetters } from '../documents/queries.ts';
import { findLogo } from '../documents/templates.ts';
import { sourcesTable } from '../ledger/tables.ts';
import { findRecipient } from './debts.ts';
import { ALREADY_PAID, listAmounts, sumAmounts } from './notices.ts';
import { noticesTable, type NoticeRow } from './tables.ts';

const writeParagraph = (text: string): Content => ({ text, marginBottom: 7 });

function writeLetter(tenant: TenantRecord, notice: NoticeRow, invoice: Letter, recipient: Recipient): PiledLetter {
  const { title, text, timeSent, payUntil } = notice;
  const { number, timeIssued, dueDate, purpose, cashReference = '' } = invoice;
  const cents = sumAmounts(notice);
  const writeRow = ([label, amount]: [string, string], bold = false): TableCell[] => [
    { text: label, bold },
    { text: amount, bold, alignment: 'right' },
  ];
  const billed = `Rechnung ${number} vom ${formatDate(timeIssued)}${dueDate ? `, fällig am ${formatDate(dueDate)}` : ''}`;
  const body = [
    writeRow([billed, '']),
    ...listAmounts(notice).map((row) => writeRow(row)),
    writeRow(['Zu zahlen', formatCents(cents)], true),
  ];
  return {
    sheet: {
      name: `${title} zu ${number}`,
      timeIssued: timeSent,
      issuer: issuerOf(tenant),
      recipient,
      facts: [
        ['Rechnung', number],
        ['Datum', formatDate(timeSent)],
        ['Kassenzeichen', cashReference],
        ['Kundennummer', recipient.customerId],
        ['Auskunft', tenant.contactName],
        ['Telefon', tenant.phone],
      ],
    },
    opening: [
      { text: title, fontSize: 15, bold: true, marginBottom: 10 },
      writeParagraph(recipient.name ? `Guten Tag ${recipient.name},` : 'Guten Tag,'),
      writeParagraph(text.replace(/\s*\n\s*/g, '\n')),
      { layout: 'ruled', margin: [0, 2, 0, 10], table: { widths: ['*', 'auto'], body } },
    ],
    transfer: { cents, purpose, term: `bis zum ${formatDate(payUntil)}` },
    closing: [writeParagraph(ALREADY_PAID), `Mit freundlichen Grüßen\n${tenant.name}`],
  };
}

export async function typesetLetters({ db, tenant }: TenantContext, runId: string): Promise<Download> {
  const notices = await db.from(noticesTable).where({ runId, way: 'letter' }).orderBy('pk');
  const [first] = notices;
  if (!first) throw notFound('Zu diesem Mahnlauf gibt es keine Briefe.');
  const invoices = await readLetters(
    db,
    notices.map(({ documentPk }) => documentPk),
  );
  const sourceRows = await db.from(sourcesTable).whereIn(
    'pk',
    notices.map(({ sourcePk }) => sourcePk),
  );
  const sources = new Map(sourceRows.map((row) => [row.pk, row]));
  const customerRows = await db.from(customersTable).whereIn(
    'pk',
    sourceRows.map(({ customerPk }) => customerPk),
  );
  const customers = new Map(customerRows.map((row) => [row.pk, row]));
  const letters = notices.map((notice) => {
    const invoice = defined(invoices.get(notice.documentPk));
    return writeLetter(
      tenant,
      notice,
      invoice,
      findRecipient(customers, defined(sources.get(notice.sourcePk)), invoice),
    );
  });
  const logo = await findLogo(db, tenant.settings.logoUrl);
  const content = await renderPdf({ letters, logo: logo ? await readBlob(db, logo.pk) : null });
  if (!content) throw new Error('Die Mahnungen konnten nicht gesetzt werden.');
  return { fileName: `Mahnungen ${localDateOf(first.timeSent)}.pdf`, content };
}
