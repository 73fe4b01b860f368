import type { TenantContext } from '#backend/context.ts';
import type { Catalogue } from '../bookables/catalogue.ts';
import { recordCouponUses } from '../coupons/redemption.ts';
import { followCorrectedMails } from '../customers/corrected-mails.ts';
import { updateSums } from '../dashboard/sums.ts';
import { issueDueDocuments } from '../documents/consequence.ts';
import { queueChangedRentals } from '../lockers/job.ts';
import { recordPayments } from '../payments/ledger.ts';
import { indexBookingWords } from '../search/indexing.ts';
import { queueWorkflowMails } from '../workflow/mails.ts';
import type { BookingChange } from './change.ts';
import { recordBookingHistory } from './history.ts';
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
