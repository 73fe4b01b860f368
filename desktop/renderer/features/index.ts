import type { Feature } from '../app/feature.ts';
import { audit } from './audit/feature.ts';
import { bookables } from './bookables/feature.tsx';
import { bookings } from './bookings/feature.ts';
import { caretaker } from './caretaker/feature.ts';
import { closures } from './closures/feature.ts';
import { coupons } from './coupons/feature.ts';
import { customers } from './customers/feature.ts';
import { dashboard } from './dashboard/feature.ts';
import { documents } from './documents/feature.ts';
import { events } from './events/feature.tsx';
import { groups } from './groups/feature.ts';
import { holidays } from './holidays/feature.ts';
import { imports } from './imports/feature.ts';
import { instance } from './instance/feature.ts';
import { live } from './live/feature.ts';
import { members } from './members/feature.ts';
import { openItems } from './open-items/feature.ts';
import { outbox } from './outbox/feature.ts';
import { privacy } from './privacy/feature.ts';
import { requests } from './requests/feature.ts';
import { roles } from './roles/feature.ts';
import { series } from './series/feature.ts';
import { tenants } from './tenants/feature.ts';
import { users } from './users/feature.ts';

/** Every feature of the admin app. */
export const features: Feature[] = [
  audit,
  bookables,
  bookings,
  caretaker,
  closures,
  coupons,
  customers,
  dashboard,
  documents,
  events,
  groups,
  holidays,
  imports,
  instance,
  live,
  members,
  openItems,
  outbox,
  privacy,
  requests,
  roles,
  series,
  tenants,
  users,
];

export const screens = features.flatMap((feature) => feature.screens ?? []);
