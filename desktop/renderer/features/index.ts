import type { Feature } from '../app/feature.ts';
import { bookables } from './bookables/feature.tsx';
import { bookings } from './bookings/feature.ts';
import { coupons } from './coupons/feature.ts';
import { customers } from './customers/feature.ts';
import { dashboard } from './dashboard/feature.ts';
import { events } from './events/feature.tsx';
import { imports } from './imports/feature.ts';
import { live } from './live/feature.ts';
import { requests } from './requests/feature.ts';
import { series } from './series/feature.ts';
import { tenants } from './tenants/feature.ts';

/** Every feature of the admin app. */
export const features: Feature[] = [
  bookables,
  bookings,
  coupons,
  customers,
  dashboard,
  events,
  imports,
  live,
  requests,
  series,
  tenants,
];

export const screens = features.flatMap((feature) => feature.screens ?? []);
