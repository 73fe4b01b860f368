import { group as groupBy } from 'd3-array';
import { chunk } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { documentKindLabels, documentNameOf } from '#common/domain/documents.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import type { Issued } from './issue.ts';
import { bookingIdsOf, grossOf, openCentsOf, type Letter } from './letter.ts';

/** With a logo each, still well below what mail servers accept. */
export const DOCUMENTS_PER_MAIL = 10;

/** Where to send money, with the rows that are unknown left empty. */
export const transferFactsOf = (
  { issuer, purpose }: Pick<Letter, 'issuer' | 'purpose'>,
  cents: Cents,
): [string, string][] => [
  ['Zu zahlen', formatCents(cents)],
  ['Empfänger', issuer.iban && issuer.accountHolder],
  ['IBAN', formatIban(issuer.iban)],
  ['Verwendungszweck', purpose],
];

function factsOf(letter: Letter): MailBlock {
  const { kind, number, lines, dueDate, refersTo } = letter;
  const bookingIds = bookingIdsOf(lines);
  const facts: [string, string][] = [
    [documentKindLabels[kind], number],
    [kind === 'cancellation' ? 'Storniert' : 'Ersetzt', refersTo?.number ?? ''],
    bookingIds.length > 1 ? ['Buchungen', String(bookingIds.length)] : ['Buchungsnummer', bookingIds.join()],
    ['Betrag', formatCents(grossOf(lines))],
  ];
  if (dueDate && openCentsOf(letter) > 0) {
    facts.push(['Fällig am', formatDate(dueDate)], ...transferFactsOf(letter, openCentsOf(letter)));
  }
  if (letter.isPaidOnSite && openCentsOf(letter) > 0)
    facts.push(['Vor Ort zu zahlen', formatCents(openCentsOf(letter))]);
  return knownFacts(facts);
}

/** `firstWord` is small where the sentence goes on from the greeting. */
export const documentBlocksOf = (documents: readonly Issued[], firstWord: 'im' | 'Im'): MailBlock[] => [
  { text: `${firstWord} Anhang finden Sie ${documents.length > 1 ? 'Ihre Belege' : 'Ihren Beleg'} als PDF.` },
  ...documents.map(({ letter }) => factsOf(letter)),
];

function mailOf(documents: readonly Issued[]): MailContent {
  const letters = documents.map(({ letter }) => letter);
  const { recipient } = defined(letters.at(-1));
  return {
    to: recipient.mail,
    subject:
      letters.length > 2 ? `${letters.length} Belege zu Ihren Buchungen` : letters.map(documentNameOf).join(' und '),
    blocks: [greeting(recipient.name), ...documentBlocksOf(documents, 'im')],
    documentPks: documents.map(({ pk }) => pk),
  };
}

/** What one recipient gets at once, such as a correction and the new invoice, comes in one mail. */
export async function queueDocumentMails(db: TenantDb, issued: readonly Issued[]): Promise<void> {
  const mailable = issued.filter(({ letter }) => letter.recipient.mail);
  const batches = [...groupBy(mailable, ({ letter }) => letter.recipient.mail).values()].flatMap((documents) =>
    chunk(documents, DOCUMENTS_PER_MAIL),
  );
  await enqueue(
    db,
    mailJob,
    batches.map((documents) => ({ bookingPk: documents[0]?.letter.lines[0]?.bookingPk, payload: mailOf(documents) })),
  );
}
