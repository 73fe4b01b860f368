import type { Api } from '#common/api/index.ts';
import type { Handlers } from '../http/handler.ts';
import { accountHandlers } from './accounts/routes.ts';
import { auditHandlers } from './audit/routes.ts';
import { authHandlers } from './auth/routes.ts';
import { bookableHandlers } from './bookables/routes.ts';
import { bookingDeskHandlers } from './bookings/desk-routes.ts';
import { bookingHandlers } from './bookings/routes.ts';
import { calendarFeedHandlers } from './calendar-feeds/routes.ts';
import { calendarHandlers } from './calendar/routes.ts';
import { caretakerHandlers } from './caretaker/routes.ts';
import { catalogueHandlers } from './catalogue/routes.ts';
import { orderHandlers } from './checkout/order-routes.ts';
import { checkoutHandlers } from './checkout/routes.ts';
import { closureHandlers } from './closures/routes.ts';
import { couponHandlers } from './coupons/routes.ts';
import { customerHandlers } from './customers/routes.ts';
import { dashboardHandlers } from './dashboard/routes.ts';
import { documentHandlers } from './documents/routes.ts';
import { eventHandlers } from './events/routes.ts';
import { exportHandlers } from './exports/routes.ts';
import { fileHandlers } from './files/routes.ts';
import { groupHandlers } from './groups/routes.ts';
import { holidayHandlers } from './holidays/routes.ts';
import { importHandlers } from './imports/routes.ts';
import { instanceHandlers } from './instance/routes.ts';
import { liveHandlers } from './live/routes.ts';
import { lockerHandlers } from './lockers/routes.ts';
import { mailHandlers } from './mail/routes.ts';
import { memberHandlers } from './members/routes.ts';
import { onlinePaymentHandlers } from './online-payments/routes.ts';
import { openItemHandlers } from './open-items/routes.ts';
import { outboxHandlers } from './outbox/routes.ts';
import { privacyHandlers } from './privacy/routes.ts';
import { roleHandlers } from './roles/routes.ts';
import { selfServiceHandlers } from './self-service/routes.ts';
import { seriesHandlers } from './series/routes.ts';
import { seriesSelfServiceHandlers } from './series/self-service-routes.ts';
import { setupHandlers } from './setup/routes.ts';
import { ssoHandlers } from './sso/routes.ts';
import { systemHandlers } from './system/routes.ts';
import { tenantHandlers } from './tenants/routes.ts';
import { userHandlers } from './users/routes.ts';
import { workflowHandlers } from './workflow/routes.ts';

export const handlers: Handlers<Api> = {
  ...accountHandlers,
  ...auditHandlers,
  ...authHandlers,
  ...bookableHandlers,
  ...bookingDeskHandlers,
  ...bookingHandlers,
  ...calendarHandlers,
  ...calendarFeedHandlers,
  ...caretakerHandlers,
  ...catalogueHandlers,
  ...checkoutHandlers,
  ...orderHandlers,
  ...closureHandlers,
  ...couponHandlers,
  ...customerHandlers,
  ...dashboardHandlers,
  ...documentHandlers,
  ...eventHandlers,
  ...exportHandlers,
  ...fileHandlers,
  ...importHandlers,
  ...groupHandlers,
  ...holidayHandlers,
  ...instanceHandlers,
  ...liveHandlers,
  ...lockerHandlers,
  ...mailHandlers,
  ...memberHandlers,
  ...onlinePaymentHandlers,
  ...openItemHandlers,
  ...outboxHandlers,
  ...privacyHandlers,
  ...roleHandlers,
  ...seriesHandlers,
  ...seriesSelfServiceHandlers,
  ...selfServiceHandlers,
  ...ssoHandlers,
  ...setupHandlers,
  ...systemHandlers,
  ...tenantHandlers,
  ...userHandlers,
  ...workflowHandlers,
};
