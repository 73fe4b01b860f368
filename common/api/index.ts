import { authEndpoints } from './auth.ts';
import { bookableEndpoints } from './bookables.ts';
import { bookingEndpoints } from './bookings.ts';
import { catalogueEndpoints } from './catalogue.ts';
import { checkoutEndpoints } from './checkout.ts';
import { exportEndpoints } from './exports.ts';
import { fileEndpoints } from './files.ts';
import { groupEndpoints } from './groups.ts';
import { instanceEndpoints } from './instance.ts';
import { memberEndpoints } from './members.ts';
import { roleEndpoints } from './roles.ts';
import { systemEndpoints } from './system.ts';
import { tenantEndpoints } from './tenants.ts';
import { userEndpoints } from './users.ts';

/** Every endpoint of the product. The server does not compile while one has no handler. */
export const api = {
  ...authEndpoints,
  ...bookableEndpoints,
  ...bookingEndpoints,
  ...catalogueEndpoints,
  ...checkoutEndpoints,
  ...exportEndpoints,
  ...fileEndpoints,
  ...groupEndpoints,
  ...instanceEndpoints,
  ...memberEndpoints,
  ...roleEndpoints,
  ...systemEndpoints,
  ...tenantEndpoints,
  ...userEndpoints,
};

export type Api = typeof api;
export type Route = keyof Api;
