import { accountEndpoints } from './accounts.ts';
import { auditEndpoints } from './audit.ts';
import { authEndpoints } from './auth.ts';
import { bookableEndpoints } from './bookables.ts';
import { bookingDeskEndpoints } from './booking-desk.ts';
import { bookingEndpoints } from './bookings.ts';
import { calendarFeedEndpoints } from './calendar-feeds.ts';
import { calendarEndpoints } from './calendar.ts';
import { caretakerEndpoints } from './caretaker.ts';
import { catalogueEndpoints } from './catalogue.ts';
import { checkoutEndpoints, orderEndpoints } from './checkout.ts';
import { closureEndpoints } from './closures.ts';
import { couponEndpoints } from './coupons.ts';
import { customerEndpoints } from './customers.ts';
import { dashboardEndpoints } from './dashboard.ts';
import { documentEndpoints } from './documents.ts';
import { eventEndpoints } from './events.ts';
import { exportEndpoints } from './exports.ts';
import { fileEndpoints } from './files.ts';
import { groupEndpoints } from './groups.ts';
import { holidayEndpoints } from './holidays.ts';
import { importEndpoints } from './imports.ts';
import { instanceEndpoints } from './instance.ts';
import { liveEndpoints } from './live.ts';
import { lockerEndpoints } from './lockers.ts';
import { mailEndpoints } from './mail.ts';
import { memberEndpoints } from './members.ts';
import { onlinePaymentEndpoints } from './online-payments.ts';
import { openItemEndpoints } from './open-items.ts';
import { outboxEndpoints } from './outbox.ts';
import { privacyEndpoints } from './privacy.ts';
import { roleEndpoints } from './roles.ts';
import { selfServiceEndpoints } from './self-service.ts';
import { seriesSelfServiceEndpoints } from './series-self-service.ts';
import { seriesEndpoints } from './series.ts';
import { setupEndpoints } from './setup.ts';
import { ssoEndpoints } from './sso.ts';
import { systemEndpoints } from './system.ts';
import { tenantEndpoints } from './tenants.ts';
import { userEndpoints } from './users.ts';
import { workflowEndpoints } from './workflow.ts';

/** Every endpoint of the product. The server does not compile while one has no handler. */
export const api = {
  ...accountEndpoints,
  ...auditEndpoints,
  ...authEndpoints,
  ...bookableEndpoints,
  ...bookingDeskEndpoints,
  ...bookingEndpoints,
  ...calendarEndpoints,
  ...calendarFeedEndpoints,
  ...caretakerEndpoints,
  ...catalogueEndpoints,
  ...checkoutEndpoints,
  ...orderEndpoints,
  ...closureEndpoints,
  ...couponEndpoints,
  ...customerEndpoints,
  ...dashboardEndpoints,
  ...documentEndpoints,
  ...eventEndpoints,
  ...exportEndpoints,
  ...fileEndpoints,
  ...importEndpoints,
  ...groupEndpoints,
  ...holidayEndpoints,
  ...instanceEndpoints,
  ...liveEndpoints,
  ...lockerEndpoints,
  ...mailEndpoints,
  ...memberEndpoints,
  ...onlinePaymentEndpoints,
  ...openItemEndpoints,
  ...outboxEndpoints,
  ...privacyEndpoints,
  ...roleEndpoints,
  ...seriesEndpoints,
  ...seriesSelfServiceEndpoints,
  ...selfServiceEndpoints,
  ...ssoEndpoints,
  ...setupEndpoints,
  ...systemEndpoints,
  ...tenantEndpoints,
  ...userEndpoints,
  ...workflowEndpoints,
};

export type Api = typeof api;
export type Route = keyof Api;
