/** Ends a change to the ledger: writes it, issues the documents that it calls for, and renews the open items. */

import { sortBy } from 'es-toolkit';
import type { TenantContext } from '#backend/platform/context.ts';
import { TenantDb } from '#backend/platform/db/db.ts';
import { enqueue } from '#backend/platform/jobs/outbox.ts';
import { isPaused } from '#backend/platform/system/pause.ts';
import { draftInvoicesAndCancellations, listUndocumented } from '../documents/invoices.ts';
import { issueDocuments, type Issuable, type Issued } from '../documents/issue.ts';
import { readLetters } from '../documents/queries.ts';
import { draftReceipts } from '../documents/receipts.ts';
import { awaitInvoice } from '../ledger/charging.ts';
import { Ledger, type Source } from '../ledger/ledger.ts';
import { endIdleReliefs } from '../ledger/reversing.ts';
import { saveLedger } from '../ledger/saving.ts';
import { paymentsTable, type ChargeRow } from '../ledger/tables.ts';
import { renewOpenItems } from '../open-items/renewing.ts';

/** One transaction's work on the ledger. */
export interface Posting {
  ledger: Ledger;
  /** Documents that are asked for, beyond those that fall due by themselves. */
  drafts: Issuable[];
  /** Their date, if it is not now. */
  timeOfDrafts?: number;
  /** Sources whose mail address was corrected. */
  readdressed: Source[];
  /** For the history of each booking whose paid amount changes. */
  note?: string;
  /** It holds no account's lock, and leaves the open items to `EarlyPostings`. */
  isEarly?: boolean;
  /** It means to change no booking, and locks their offers only if credit happens to pay one. */
  sparesOffers?: boolean;
  /** Filled when it is closed. */
  issued: Issued[];
}

export const startPosting = (): Posting => ({ ledger: new Ledger(), drafts: [], readdressed: [], issued: [] });

/** The job that issues what fell due during the pause after a restore. */
export const POSTPONED_DOCUMENTS = { kind: 'documents' };

async function draftDueDocuments(db: TenantDb, ledger: Ledger): Promise<Issuable[]> {
  const claims = listUndocumented(ledger);
  const payments = sortBy(
    [...ledger.payments.values()].filter(({ awaitsDocument }) => awaitsDocument),
    ['pk'],
  );
  if (claims.length + payments.length === 0) return [];
  if (await isPaused(db)) {
    await enqueue(db, POSTPONED_DOCUMENTS, [{ payload: { sourcePks: ledger.sources.map(({ pk }) => pk) } }]);
    return [];
  }
  const letters = await readLetters(
    db,
    claims.flatMap(({ charge }) => charge.correctsPk ?? []),
  );
  const drafts = [
    ...draftInvoicesAndCancellations(ledger, claims, letters),
    ...(await draftReceipts(db, ledger, payments)),
  ];
  for (const payment of payments) payment.awaitsDocument = 0;
  if (payments.length > 0)
    await db
      .from(paymentsTable)
      .whereIn(
        'pk',
        payments.map(({ pk }) => pk),
      )
      .update({ awaitsDocument: 0 });
  return drafts;
}

/** Call it last in a transaction, because all who issue a document wait for its number counter from here to the commit. */
export async function closePosting(context: TenantContext, posting: Posting): Promise<void> {
  const { db } = context;
  const { ledger } = posting;
  if (ledger.customers.size === 0) return;
  endIdleReliefs(ledger);
  // What needed no invoice because it was paid at once must not become due without one.
  const isReopened = (charge: ChargeRow): boolean =>
    charge.openCents > Number(ledger.stored.get(charge)?.openCents ?? 0);
  for (const source of ledger.sources)
    if (source.charges.some(isReopened)) awaitInvoice(context.tenant, ledger, source);
  await saveLedger(db, ledger);
  // Requested invoices come first, so that what they bill is no longer due.
  const requested =
    posting.drafts.length > 0 ? await issueDocuments(context, ledger, posting.drafts, posting.timeOfDrafts) : [];
  const drafts = await draftDueDocuments(db, ledger);
  posting.issued = [...requested, ...(drafts.length > 0 ? await issueDocuments(context, ledger, drafts) : [])];
  await saveLedger(db, ledger);
  if (!posting.isEarly) await renewOpenItems(db, ledger);
}
