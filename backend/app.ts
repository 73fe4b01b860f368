import type { Api } from '#common/api/index.ts';
import { bankStatementHandlers } from './accounting/bank-statements/routes.ts';
import { attachmentsOf } from './accounting/documents/pdf/store.ts';
import { documentHandlers } from './accounting/documents/routes.ts';
import { dunningHandlers } from './accounting/dunning/routes.ts';
import { handoverHandlers } from './accounting/handovers/routes.ts';
import { invoicingHandlers } from './accounting/invoicing/routes.ts';
import { openItemHandlers } from './accounting/open-items/routes.ts';
import { ledgerHandlers } from './accounting/payments/routes.ts';
import { postponedDocumentsJob } from './accounting/posting/change.ts';
import { sepaHandlers } from './accounting/sepa/routes.ts';
import { dropUnusedAnswerFiles } from './booking/answers/files.ts';
import { answerHandlers } from './booking/answers/routes.ts';
import { loadTemplateFields } from './booking/answers/templates.ts';
import { postForBookings } from './booking/billing/posting.ts';
import { billingHandlers } from './booking/billing/routes.ts';
import { workflowHandlers } from './booking/board/routes.ts';
import { bookingRules } from './booking/bookings/consequences.ts';
import { bookingDeskHandlers } from './booking/bookings/desk-routes.ts';
import { bookingHandlers } from './booking/bookings/routes.ts';
import { enterInTill } from './booking/box-office/refunds.ts';
import { boxOfficeHandlers } from './booking/box-office/routes.ts';
import { orderHandlers } from './booking/checkout/order-routes.ts';
import { checkoutHandlers } from './booking/checkout/routes.ts';
import { couponHandlers } from './booking/coupons/routes.ts';
import { doorHandlers } from './booking/door/routes.ts';
import { bookingFeeHandlers } from './booking/fees/routes.ts';
import { watchOptions } from './booking/lettings/options.ts';
import { lettingHandlers } from './booking/lettings/routes.ts';
import { lockerJob } from './booking/lockers/job.ts';
import { lockerHandlers } from './booking/lockers/routes.ts';
import { checkOnlinePayments, lapseHolds } from './booking/online-payments/jobs.ts';
import { onlinePaymentHandlers } from './booking/online-payments/routes.ts';
import { remindOfDates } from './booking/reminders/job.ts';
import { selfServiceHandlers } from './booking/self-service/routes.ts';
import { seriesDeskHandlers } from './booking/series-desk/routes.ts';
import { seriesHandlers } from './booking/series/routes.ts';
import { seriesSelfServiceHandlers } from './booking/series/self-service-routes.ts';
import { attachTickets } from './booking/tickets/mails.ts';
import { ticketHandlers } from './booking/tickets/routes.ts';
import { waitingListHandlers } from './booking/waiting-desk/routes.ts';
import { tendWaitingLists } from './booking/waiting-list/job.ts';
import { dropPastEntryMails } from './booking/waiting-list/mails.ts';
import { pageHeadOf } from './offers/catalogue/page-head.ts';
import { catalogueHandlers } from './offers/catalogue/routes.ts';
import { feeHandlers } from './offers/fees/routes.ts';
import { renewPublicHolidays } from './offers/holidays/job.ts';
import { holidayHandlers } from './offers/holidays/routes.ts';
import { questionHandlers } from './offers/questions/routes.ts';
import { auditHandlers } from './office/audit/routes.ts';
import { bookableHandlers } from './office/bookables/routes.ts';
import { calendarFeedHandlers } from './office/calendar-feeds/routes.ts';
import { calendarHandlers } from './office/calendar/routes.ts';
import { mailCaretakerSheets } from './office/caretaker/mails.ts';
import { caretakerHandlers } from './office/caretaker/routes.ts';
import { closureHandlers, displacementHandlers } from './office/closures/routes.ts';
import { clubHandlers } from './office/clubs/routes.ts';
import { customerHandlers } from './office/customers/routes.ts';
import { dashboardHandlers } from './office/dashboard/routes.ts';
import { dependentHandlers } from './office/dependents/routes.ts';
import { eventHandlers } from './office/events/routes.ts';
import { exportHandlers } from './office/exports/routes.ts';
import { feeChangeHandlers } from './office/fee-changes/routes.ts';
import { fileDeletionHandlers } from './office/files/routes.ts';
import { freeTimeHandlers } from './office/free-times/routes.ts';
import { hallPlanHandlers } from './office/hall-plans/routes.ts';
import { holidayFileHandlers } from './office/holidays/routes.ts';
import { importHandlers } from './office/imports/routes.ts';
import { liveHandlers } from './office/live/routes.ts';
import { messageHandlers } from './office/messages/routes.ts';
import { reportUndelivered } from './office/outbox/notice.ts';
import { outboxHandlers } from './office/outbox/routes.ts';
import { planViewHandlers } from './office/plan-views/routes.ts';
import { enforceRetention } from './office/privacy/retention.ts';
import { privacyHandlers } from './office/privacy/routes.ts';
import { reportHandlers } from './office/reports/routes.ts';
import { seasonApplicationHandlers } from './office/season-applications/routes.ts';
import { attachNotice } from './office/season-publication/notices.ts';
import { seasonPublicationHandlers } from './office/season-publication/routes.ts';
import { offerGivenUpTimes } from './office/season-publication/vacancies.ts';
import { seasonPlanHandlers } from './office/seasons/plan-routes.ts';
import { proposePlans } from './office/seasons/proposal.ts';
import { seasonHandlers } from './office/seasons/routes.ts';
import { setupHandlers } from './office/setup/routes.ts';
import { tenantHandlers } from './office/tenants/routes.ts';
import { accountHandlers } from './people/accounts/routes.ts';
import { authHandlers } from './people/accounts/session-routes.ts';
import { instanceHandlers } from './people/administration/instance-routes.ts';
import { mailHandlers } from './people/administration/mail-routes.ts';
import { userHandlers } from './people/administration/user-routes.ts';
import { remindOfExpiringTokens } from './people/api-tokens/jobs.ts';
import { getProgram } from './people/api-tokens/program.ts';
import { apiTokenHandlers } from './people/api-tokens/routes.ts';
import { dropExpiredSessions } from './people/auth/jobs.ts';
import { personOfSession } from './people/auth/sessions.ts';
import { groupHandlers } from './people/groups/routes.ts';
import { memberHandlers } from './people/members/routes.ts';
import { roleHandlers } from './people/roles/routes.ts';
import { secondFactorHandlers } from './people/second-factor/routes.ts';
import { recheckGrants } from './people/sso/grants.ts';
import { ssoHandlers } from './people/sso/routes.ts';
import { getTenant } from './people/tenants/queries.ts';
import { findSender } from './people/tenants/sender.ts';
import { sharedRead } from './platform/db/shared-read.ts';
import { fileHandlers } from './platform/files/routes.ts';
import type { Hooks } from './platform/hooks.ts';
import type { Handlers } from './platform/http/handler.ts';
import type { OutboxJob } from './platform/jobs/outbox.ts';
import type { TimedJob } from './platform/jobs/timed.ts';
import { dropExpiredCounters } from './platform/limits/counters.ts';
import { dropExpiredLinks, sealedMailJob } from './platform/links/jobs.ts';
import { tidyMailFiles } from './platform/mail/files.ts';
import { mailJob } from './platform/mail/job.ts';
import { dropExpiredAnswers } from './platform/repeats/store.ts';
import { systemHandlers } from './platform/server/routes.ts';

export const handlers: Handlers<Api> = {
  ...accountHandlers,
  ...answerHandlers,
  ...apiTokenHandlers,
  ...auditHandlers,
  ...authHandlers,
  ...bookableHandlers,
  ...bookingDeskHandlers,
  ...bookingFeeHandlers,
  ...bookingHandlers,
  ...boxOfficeHandlers,
  ...calendarHandlers,
  ...calendarFeedHandlers,
  ...freeTimeHandlers,
  ...hallPlanHandlers,
  ...planViewHandlers,
  ...caretakerHandlers,
  ...catalogueHandlers,
  ...checkoutHandlers,
  ...orderHandlers,
  ...closureHandlers,
  ...displacementHandlers,
  ...clubHandlers,
  ...couponHandlers,
  ...customerHandlers,
  ...dashboardHandlers,
  ...documentHandlers,
  ...eventHandlers,
  ...exportHandlers,
  ...feeChangeHandlers,
  ...feeHandlers,
  ...fileHandlers,
  ...importHandlers,
  ...groupHandlers,
  ...holidayHandlers,
  ...instanceHandlers,
  ...lettingHandlers,
  ...liveHandlers,
  ...lockerHandlers,
  ...mailHandlers,
  ...memberHandlers,
  ...messageHandlers,
  ...onlinePaymentHandlers,
  ...openItemHandlers,
  ...ledgerHandlers,
  ...dunningHandlers,
  ...bankStatementHandlers,
  ...sepaHandlers,
  ...invoicingHandlers,
  ...handoverHandlers,
  ...billingHandlers,
  ...outboxHandlers,
  ...privacyHandlers,
  ...reportHandlers,
  ...questionHandlers,
  ...roleHandlers,
  ...secondFactorHandlers,
  ...seasonApplicationHandlers,
  ...seasonPublicationHandlers,
  ...seasonHandlers,
  ...seasonPlanHandlers,
  ...seriesHandlers,
  ...seriesDeskHandlers,
  ...seriesSelfServiceHandlers,
  ...selfServiceHandlers,
  ...ssoHandlers,
  ...setupHandlers,
  ...systemHandlers,
  ...tenantHandlers,
  ...ticketHandlers,
  ...doorHandlers,
  ...userHandlers,
  ...waitingListHandlers,
  ...workflowHandlers,
  ...holidayFileHandlers,
  ...dependentHandlers,
  ...fileDeletionHandlers,
};

export const hooks: Hooks = {
  findViewer: personOfSession,
  getProgram,
  getTenant: sharedRead(getTenant),
  writePageHead: pageHeadOf,
  findSender,
  attachDocuments: attachmentsOf,
  attachNotice,
  attachTickets,
  postForBookings,
  enterInTill,
  loadTemplateFields,
  bookingRules,
};

export const outboxJobs: OutboxJob<never>[] = [mailJob, sealedMailJob, lockerJob, postponedDocumentsJob];

export const timedJobs: TimedJob[] = [
  dropExpiredSessions,
  dropExpiredLinks,
  dropExpiredAnswers,
  dropUnusedAnswerFiles,
  tidyMailFiles,
  reportUndelivered,
  mailCaretakerSheets,
  remindOfDates,
  renewPublicHolidays,
  checkOnlinePayments,
  lapseHolds,
  watchOptions,
  tendWaitingLists,
  dropPastEntryMails,
  offerGivenUpTimes,
  proposePlans,
  dropExpiredCounters,
  recheckGrants,
  remindOfExpiringTokens,
  enforceRetention,
];
