import { group as groupBy } from 'd3-array';
import { chunk } from 'es-toolkit';
import type { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue, type OutboxEntry } from '#backend/platform/jobs/outbox.ts';
import { greeting, knownFacts, type MailBlock, type MailContent } from '#backend/platform/mail/content.ts';
import { mailJob } from '#backend/platform/mail/job.ts';
import { defined } from '#common/defined.ts';
import { documentNameOf, labelDocument } from '#common/domain/documents.ts';
import { formatDate } from '#common/domain/format.ts';
import { formatIban } from '#common/domain/iban.ts';
import { formatCents, type Cents } from '#common/domain/money.ts';
import { localDateOf } from '#common/domain/time.ts';
import type { Issued } from './issue.ts';
import { bookingIdsOf, grossOf, listDebitFacts, openCentsOf, type Letter } from './letter.ts';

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

/** A document that is sent again asks for what is open now, and not for what it says. */
export interface Mailable extends Issued {
  today?: { openCents: Cents; isCancelled: boolean; isForgiven: boolean };
}

function describeState({ letter, today }: Mailable): string {
  if (today?.isCancelled) return 'Dieser Beleg wurde storniert. Daraus ist nichts zu zahlen.';
  if (today?.isForgiven && today.openCents === 0) return 'Aus dieser Rechnung ist nichts mehr zu zahlen.';
  return letter.kind === 'invoice' && (today?.openCents ?? openCentsOf(letter)) === 0
    ? 'Die Rechnung ist beglichen. Es ist nichts mehr zu zahlen.'
    : '';
}

function listFacts(document: Mailable): MailBlock {
  const { letter, today } = document;
  const { kind, number, lines, dueDate, refersTo, isRefund } = letter;
  const bookingIds = bookingIdsOf(lines);
  const openCents = kind === 'invoice' ? (today?.openCents ?? openCentsOf(letter)) : 0;
  const creditCents = today ? 0 : (letter.creditCents ?? 0);
  const facts: [string, string][] = [
    [labelDocument(letter), number],
    [isRefund ? 'Zum Beleg' : kind === 'cancellation' ? 'Storniert' : 'Ersetzt', refersTo?.number ?? ''],
    bookingIds.length > 1 ? ['Buchungen', String(bookingIds.length)] : ['Buchungsnummer', bookingIds.join()],
    ['Betrag', formatCents(grossOf(lines))],
    ['Stand', describeState(document)],
    ['Wir erstatten Ihnen', creditCents > 0 ? formatCents(creditCents) : ''],
  ];
  // A debit whose day is over without paying the invoice has come back, or was never made.
  const isDebited = letter.directDebit && dueDate && dueDate >= localDateOf(Date.now());
  if (isDebited && openCents > 0)
    facts.push(['Wir buchen ab', `${formatCents(openCents)} am ${formatDate(dueDate)}`], ...listDebitFacts(letter));
  else if (dueDate && openCents > 0)
    facts.push(['Fällig am', formatDate(dueDate)], ...transferFactsOf(letter, openCents));
  if (letter.isPaidOnSite && openCents > 0) facts.push(['Vor Ort zu zahlen', formatCents(openCents)]);
  return knownFacts(facts);
}

/** `firstWord` is small where the sentence goes on from the greeting. */
export const documentBlocksOf = (documents: readonly Issued[], firstWord: 'im' | 'Im'): MailBlock[] => [
  { text: `${firstWord} Anhang finden Sie ${documents.length > 1 ? 'Ihre Belege' : 'Ihren Beleg'} als PDF.` },
  ...documents.map(listFacts),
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
export function composeDocumentMails(issued: readonly Mailable[]): OutboxEntry<MailContent>[] {
  const mailable = issued.filter(({ letter }) => letter.recipient.mail);
  return [...groupBy(mailable, ({ letter }) => letter.recipient.mail).values()]
    .flatMap((documents) => chunk(documents, DOCUMENTS_PER_MAIL))
    .map((documents) => ({
      bookingPk: documents[0]?.letter.lines[0]?.bookingPk ?? undefined,
      payload: mailOf(documents),
    }));
}

export const queueDocumentMails = (db: TenantDb, issued: readonly Mailable[]): Promise<void> =>
  enqueue(db, mailJob, composeDocumentMails(issued));
