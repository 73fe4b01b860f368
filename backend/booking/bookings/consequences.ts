import { followAnswerFiles } from '../answers/files.ts';
import { recordCouponUses } from '../coupons/redemption.ts';
import { followLettings } from '../lettings/consequences.ts';
import { queueChangedRentals } from '../lockers/job.ts';
import { withRentals } from '../lockers/plan.ts';
import { withHoldSettled } from '../online-payments/hold.ts';
import { priceProvedGuests } from '../prices.ts';
import { recordBookingHistory } from '../records/history.ts';
import { withRevivalChecked } from '../records/revival.ts';
import type { BookingRules } from '../records/store.ts';
import { indexBookingWords } from '../search/indexing.ts';
import { updateSums } from '../sums/sums.ts';
import { followTickets } from '../tickets/consequences.ts';
import { noteCollectiveBilling } from '../tickets/invoices.ts';
import { noteFreedByBookings } from '../waiting-list/offering.ts';
import { loadWorkflow } from '../workflow/definition.ts';
import { withWorkflow } from '../workflow/entering.ts';
import { queueWorkflowMails } from '../workflow/mails.ts';
import { followCorrectedMails } from './corrected-mails.ts';
import { queueBookingMails } from './mails.ts';
import { queueOfficeMails } from './office-mails.ts';
import { queueProofMails } from './proof-mails.ts';

export const bookingRules: BookingRules = {
  async adjust(context, catalogue, changes) {
    const { db } = context;
    const entered = withWorkflow(context, await loadWorkflow(db, catalogue), changes.map(withHoldSettled));
    // A state of the workflow can release a booking, and so prove its guest.
    const priced = await priceProvedGuests(db, catalogue, entered);
    return noteCollectiveBilling(
      context,
      priced.map((change) => withHoldSettled(withRevivalChecked(catalogue, change))),
    );
  },
  complete: ({ tenant }, catalogue, change) => withRentals(tenant, catalogue, change),
  consequences: [
    recordCouponUses,
    recordBookingHistory,
    indexBookingWords,
    updateSums,
    followLettings,
    followTickets,
    followAnswerFiles,
    followCorrectedMails,
    queueProofMails,
    queueBookingMails,
    queueOfficeMails,
    queueWorkflowMails,
    queueChangedRentals,
    noteFreedByBookings,
  ],
};
