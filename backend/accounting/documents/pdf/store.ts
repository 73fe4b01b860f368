import type { Query, TenantDb } from '#backend/platform/db/db.ts';
import { fromJson } from '#backend/platform/db/table.ts';
import { readBlob, storeBlob } from '#backend/platform/files/blobs.ts';
import { defined } from '#common/defined.ts';
import { notFound } from '#common/errors.ts';
import { writeInvoiceXml } from '../e-invoice/xml.ts';
import { documentsTable, templatesTable, titleOf, type DocumentRow } from '../tables.ts';
import { builtInTemplates } from '../templates.ts';
import { renderPdf } from './renderer.ts';

/** A document has its number already, so a template that fails on its data gives way to the built-in one. */
async function render(db: TenantDb, document: DocumentRow): Promise<{ pdf: Buffer; xml?: Buffer }> {
  const { kind, book, content, templateDigest, eInvoiceFormat: format } = document;
  const { html, logoBlobPk } = defined(await db.from(templatesTable).where({ digest: templateDigest }).first());
  const letter = fromJson(content);
  const eInvoice = format ? { format, xml: writeInvoiceXml(letter, format, book) } : undefined;
  const order = { letter, eInvoice, logo: logoBlobPk ? await readBlob(db, logoBlobPk) : null };
  const pdf =
    (await renderPdf({ ...order, template: html })) ??
    (await renderPdf({ ...order, template: builtInTemplates[kind] }));
  if (!pdf) throw new Error('Der Beleg konnte nicht gesetzt werden.');
  return { pdf, xml: eInvoice?.xml };
}

/** Renders it when it is first needed. Of copies made at once the first stored wins, so all get the same bytes. */
export async function pdfOf(outer: TenantDb, document: DocumentRow): Promise<Buffer> {
  if (document.blobPk) return readBlob(outer, document.blobPk);
  const { pdf, xml } = await render(outer, document);
  return outer.transaction(async (db) => {
    const row = (): Query<DocumentRow> => db.from(documentsTable).where({ pk: document.pk });
    const [blobPk] = await row().forUpdate().pluck('blobPk');
    if (blobPk) return readBlob(db, blobPk);
    await row().update({
      blobPk: await storeBlob(db, pdf, 'application/pdf'),
      xmlBlobPk: xml ? await storeBlob(db, xml, 'application/xml') : null,
    });
    return pdf;
  });
}

/** The very bytes that are inside the PDF, whichever version of the program has set that. */
export async function readInvoiceXml(db: TenantDb, document: DocumentRow): Promise<Buffer> {
  if (!document.eInvoiceFormat)
    throw notFound('Zu diesem Beleg gibt es keine E-Rechnung. Er ist ein Zahlungsbeleg oder älter.');
  if (document.xmlBlobPk) return readBlob(db, document.xmlBlobPk);
  const row = (): Query<DocumentRow> => db.from(documentsTable).where({ pk: document.pk });
  await pdfOf(db, defined(await row().first()));
  return readBlob(db, defined((await row().pluck('xmlBlobPk'))[0]));
}

/** Mails refer to their documents by key, and get the files when they are sent. An XRechnung also goes as a file of its own. */
export async function attachmentsOf(
  db: TenantDb,
  documentPks: readonly number[],
): Promise<{ filename: string; contentType: string; content: Buffer }[]> {
  const attachments = [];
  for (const document of await db.from(documentsTable).whereIn('pk', documentPks).orderBy('pk')) {
    attachments.push({
      filename: titleOf(document),
      contentType: 'application/pdf',
      content: await pdfOf(db, document),
    });
    if (document.eInvoiceFormat !== 'xrechnung') continue;
    const content = await readInvoiceXml(db, document);
    attachments.push({ filename: `${document.number}.xml`, contentType: 'application/xml', content });
  }
  return attachments;
}
