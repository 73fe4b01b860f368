import { authEndpoints } from './auth.ts';
import { bookableEndpoints } from './bookables.ts';
import { bookingEndpoints } from './bookings.ts';
import { catalogueEndpoints } from './catalogue.ts';
import { checkoutEndpoints } from './checkout.ts';
import { exportEndpoints } from './exports.ts';
import { fileEndpoints } from './files.ts';
import { systemEndpoints } from './system.ts';
import { tenantEndpoints } from './tenants.ts';

/** Every endpoint of the product. The server does not compile while one has no handler. */
export const api = {
  ...authEndpoints,
  ...bookableEndpoints,
  ...bookingEndpoints,
  ...catalogueEndpoints,
  ...checkoutEndpoints,
  ...exportEndpoints,
  ...fileEndpoints,
  ...systemEndpoints,
  ...tenantEndpoints,
};

export type Api = typeof api;
export type Route = keyof Api;
