/** The documents that a change has issued travel with the mails that tell of it. */

import { group as groupBy } from 'd3-array';
import type { Issued } from '#backend/accounting/documents/issue.ts';
import { composeDocumentMails, documentBlocksOf, DOCUMENTS_PER_MAIL } from '#backend/accounting/documents/mails.ts';
import { customerPkOf } from '#backend/people/customers/tables.ts';
import type { OutboxEntry } from '#backend/platform/jobs/outbox.ts';
import { listRecipients, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';

export interface OpenMail extends OutboxEntry<MailContent> {
  /** Whose documents it may carry. One of its readers can book for a second club, which is not the others' business. */
  customerPks: number[];
  /** Follows what is said of the documents. */
  closing: MailBlock[];
}

/** A document that goes to another billing address, or is too much for one mail, follows in a mail of its own. */
export function encloseDocuments(mails: readonly OpenMail[], issued: readonly Issued[]): OutboxEntry<MailContent>[] {
  const left = new Set(issued);
  const byAddress = groupBy(issued, ({ letter }) => letter.recipient.mail);
  const closed = mails.map(({ bookingPk, payload, customerPks, closing }) => {
    const documents = listRecipients(payload)
      .flatMap((address) => byAddress.get(address) ?? [])
      .filter(
        (document) => left.has(document) && customerPks.includes(customerPkOf(document.letter.recipient.customerId)),
      )
      .slice(0, DOCUMENTS_PER_MAIL);
    for (const document of documents) left.delete(document);
    const blocks = [...payload.blocks, ...(documents.length > 0 ? documentBlocksOf(documents, 'Im') : []), ...closing];
    return { bookingPk, payload: { ...payload, blocks, documentPks: documents.map(({ pk }) => pk) } };
  });
  return [...closed, ...composeDocumentMails([...left])];
}
