import { bankStatementEndpoints } from './accounting/bank-statements.ts';
import { documentEndpoints } from './accounting/documents.ts';
import { dunningEndpoints } from './accounting/dunning.ts';
import { handoverEndpoints } from './accounting/handovers.ts';
import { invoicingEndpoints } from './accounting/invoicing.ts';
import { ledgerEndpoints } from './accounting/ledger.ts';
import { openItemEndpoints } from './accounting/open-items.ts';
import { sepaEndpoints } from './accounting/sepa.ts';
import { answerEndpoints } from './booking/answers.ts';
import { billingEndpoints } from './booking/billing.ts';
import { bookingDeskEndpoints } from './booking/booking-desk.ts';
import { bookingEndpoints } from './booking/bookings.ts';
import { boxOfficeEndpoints } from './booking/box-office.ts';
import { checkoutEndpoints, orderEndpoints } from './booking/checkout.ts';
import { couponEndpoints } from './booking/coupons.ts';
import { bookingFeeEndpoints } from './booking/fees.ts';
import { lettingEndpoints } from './booking/lettings.ts';
import { lockerEndpoints } from './booking/lockers.ts';
import { onlinePaymentEndpoints } from './booking/online-payments.ts';
import { selfServiceEndpoints } from './booking/self-service.ts';
import { seriesDeskEndpoints } from './booking/series-desk.ts';
import { seriesSelfServiceEndpoints } from './booking/series-self-service.ts';
import { seriesEndpoints } from './booking/series.ts';
import { doorEndpoints, ticketEndpoints } from './booking/tickets.ts';
import { waitingListEndpoints } from './booking/waiting-list.ts';
import { workflowEndpoints } from './booking/workflow.ts';
import { bookableEndpoints } from './offers/bookables.ts';
import { catalogueEndpoints } from './offers/catalogue.ts';
import { eventEndpoints } from './offers/events.ts';
import { feeEndpoints } from './offers/fees.ts';
import { freeTimeEndpoints } from './offers/free-times.ts';
import { holidayEndpoints } from './offers/holidays.ts';
import { questionEndpoints } from './offers/questions.ts';
import { auditEndpoints } from './office/audit.ts';
import { calendarFeedEndpoints } from './office/calendar-feeds.ts';
import { calendarEndpoints } from './office/calendar.ts';
import { caretakerEndpoints } from './office/caretaker.ts';
import { closureEndpoints } from './office/closures.ts';
import { clubEndpoints } from './office/clubs.ts';
import { dashboardEndpoints } from './office/dashboard.ts';
import { displacementEndpoints } from './office/displacements.ts';
import { exportEndpoints } from './office/exports.ts';
import { feeChangeEndpoints } from './office/fee-changes.ts';
import { hallPlanEndpoints } from './office/hall-plans.ts';
import { importEndpoints } from './office/imports.ts';
import { liveEndpoints } from './office/live.ts';
import { messageEndpoints } from './office/messages.ts';
import { planViewEndpoints } from './office/plan-views.ts';
import { privacyEndpoints } from './office/privacy.ts';
import { reportEndpoints } from './office/reports.ts';
import { seasonApplicationEndpoints } from './office/season-applications.ts';
import { seasonPlanEndpoints } from './office/season-plan.ts';
import { seasonPublicationEndpoints } from './office/season-publication.ts';
import { seasonEndpoints } from './office/seasons.ts';
import { setupEndpoints } from './office/setup.ts';
import { accountEndpoints } from './people/accounts.ts';
import { apiTokenEndpoints } from './people/api-tokens.ts';
import { authEndpoints } from './people/auth.ts';
import { customerEndpoints } from './people/customers.ts';
import { groupEndpoints } from './people/groups.ts';
import { instanceEndpoints } from './people/instance.ts';
import { memberEndpoints } from './people/members.ts';
import { roleEndpoints } from './people/roles.ts';
import { secondFactorEndpoints } from './people/second-factor.ts';
import { ssoEndpoints } from './people/sso.ts';
import { tenantEndpoints } from './people/tenants.ts';
import { userEndpoints } from './people/users.ts';
import { fileEndpoints } from './platform/files.ts';
import { mailEndpoints } from './platform/mail.ts';
import { outboxEndpoints } from './platform/outbox.ts';
import { systemEndpoints } from './platform/system.ts';

/** Every endpoint of the product. The server does not compile while one has no handler. */
export const api = {
  ...accountEndpoints,
  ...answerEndpoints,
  ...apiTokenEndpoints,
  ...auditEndpoints,
  ...authEndpoints,
  ...bookableEndpoints,
  ...bookingDeskEndpoints,
  ...bookingEndpoints,
  ...boxOfficeEndpoints,
  ...bookingFeeEndpoints,
  ...calendarEndpoints,
  ...calendarFeedEndpoints,
  ...caretakerEndpoints,
  ...catalogueEndpoints,
  ...checkoutEndpoints,
  ...waitingListEndpoints,
  ...orderEndpoints,
  ...closureEndpoints,
  ...displacementEndpoints,
  ...clubEndpoints,
  ...couponEndpoints,
  ...customerEndpoints,
  ...dashboardEndpoints,
  ...documentEndpoints,
  ...eventEndpoints,
  ...exportEndpoints,
  ...feeChangeEndpoints,
  ...feeEndpoints,
  ...fileEndpoints,
  ...freeTimeEndpoints,
  ...hallPlanEndpoints,
  ...importEndpoints,
  ...groupEndpoints,
  ...holidayEndpoints,
  ...instanceEndpoints,
  ...liveEndpoints,
  ...lettingEndpoints,
  ...lockerEndpoints,
  ...mailEndpoints,
  ...memberEndpoints,
  ...messageEndpoints,
  ...onlinePaymentEndpoints,
  ...openItemEndpoints,
  ...ledgerEndpoints,
  ...dunningEndpoints,
  ...bankStatementEndpoints,
  ...sepaEndpoints,
  ...invoicingEndpoints,
  ...handoverEndpoints,
  ...billingEndpoints,
  ...outboxEndpoints,
  ...planViewEndpoints,
  ...privacyEndpoints,
  ...reportEndpoints,
  ...questionEndpoints,
  ...roleEndpoints,
  ...secondFactorEndpoints,
  ...seasonApplicationEndpoints,
  ...seasonPublicationEndpoints,
  ...seasonEndpoints,
  ...seasonPlanEndpoints,
  ...seriesEndpoints,
  ...seriesDeskEndpoints,
  ...seriesSelfServiceEndpoints,
  ...selfServiceEndpoints,
  ...ssoEndpoints,
  ...setupEndpoints,
  ...systemEndpoints,
  ...tenantEndpoints,
  ...ticketEndpoints,
  ...doorEndpoints,
  ...userEndpoints,
  ...workflowEndpoints,
};

export type Api = typeof api;
export type Route = keyof Api;
