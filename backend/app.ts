import type { Api } from '#common/api/index.ts';
import { documentHandlers } from './accounting/documents/routes.ts';
import { openItemHandlers } from './accounting/open-items/routes.ts';
import { bookingDeskHandlers } from './booking/bookings/desk-routes.ts';
import { bookingHandlers } from './booking/bookings/routes.ts';
import { orderHandlers } from './booking/checkout/order-routes.ts';
import { checkoutHandlers } from './booking/checkout/routes.ts';
import { couponHandlers } from './booking/coupons/routes.ts';
import { lockerHandlers } from './booking/lockers/routes.ts';
import { onlinePaymentHandlers } from './booking/online-payments/routes.ts';
import { selfServiceHandlers } from './booking/self-service/routes.ts';
import { seriesHandlers } from './booking/series/routes.ts';
import { seriesSelfServiceHandlers } from './booking/series/self-service-routes.ts';
import { workflowHandlers } from './booking/workflow/routes.ts';
import { bookableHandlers } from './offers/bookables/routes.ts';
import { catalogueHandlers } from './offers/catalogue/routes.ts';
import { eventHandlers } from './offers/events/routes.ts';
import { holidayHandlers } from './offers/holidays/routes.ts';
import { auditHandlers } from './office/audit/routes.ts';
import { calendarFeedHandlers } from './office/calendar-feeds/routes.ts';
import { calendarHandlers } from './office/calendar/routes.ts';
import { caretakerHandlers } from './office/caretaker/routes.ts';
import { closureHandlers } from './office/closures/routes.ts';
import { customerHandlers } from './office/customers/routes.ts';
import { dashboardHandlers } from './office/dashboard/routes.ts';
import { exportHandlers } from './office/exports/routes.ts';
import { importHandlers } from './office/imports/routes.ts';
import { liveHandlers } from './office/live/routes.ts';
import { privacyHandlers } from './office/privacy/routes.ts';
import { setupHandlers } from './office/setup/routes.ts';
import { accountHandlers } from './people/accounts/routes.ts';
import { authHandlers } from './people/auth/routes.ts';
import { groupHandlers } from './people/groups/routes.ts';
import { instanceHandlers } from './people/instance/routes.ts';
import { memberHandlers } from './people/members/routes.ts';
import { roleHandlers } from './people/roles/routes.ts';
import { ssoHandlers } from './people/sso/routes.ts';
import { tenantHandlers } from './people/tenants/routes.ts';
import { userHandlers } from './people/users/routes.ts';
import { fileHandlers } from './platform/files/routes.ts';
import type { Hooks } from './platform/hooks.ts';
import type { Handlers } from './platform/http/handler.ts';
import { mailHandlers } from './platform/mail/routes.ts';
import { outboxHandlers } from './platform/outbox/routes.ts';
import { systemHandlers } from './platform/system/routes.ts';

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

export const hooks: Hooks = {};
