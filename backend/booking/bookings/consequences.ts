import { issueDueDocuments } from '#backend/accounting/documents/consequence.ts';
import { recordPayments } from '#backend/accounting/ledger/ledger.ts';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import type { TenantContext } from '#backend/platform/context.ts';
import { recordCouponUses } from '../coupons/redemption.ts';
import { queueChangedRentals } from '../lockers/job.ts';
import type { BookingChange } from '../records/change.ts';
import { recordBookingHistory } from '../records/history.ts';
import { indexBookingWords } from '../search/indexing.ts';
import { updateSums } from '../sums/sums.ts';
import { queueWorkflowMails } from '../workflow/mails.ts';
import { followCorrectedMails } from './corrected-mails.ts';
import { queueBookingMails } from './mails.ts';
import { queueProofMails } from './proof-mails.ts';
import { forwardDocuments } from './sent-mails.ts';

/** Runs in the transaction of the changes, after they are written. Throwing refuses them. */
type Consequence = (context: TenantContext, changes: readonly BookingChange[], catalogue: Catalogue) => Promise<void>;

/** All that follows from a change to bookings, whoever made it, in this order. */
export const consequences: readonly Consequence[] = [
  recordCouponUses,
  recordBookingHistory,
  indexBookingWords,
  updateSums,
  recordPayments,
  followCorrectedMails,
  queueProofMails,
  queueBookingMails,
  queueWorkflowMails,
  queueChangedRentals,
  // Late, because all who issue a document wait for its number counter from here to the commit.
  issueDueDocuments,
  // It reads nothing unless a mail address has changed, and must see which documents still stand.
  forwardDocuments,
];
