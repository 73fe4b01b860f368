import type { Feature } from '../app/feature.ts';
import { accounts } from './accounting/accounts/feature.ts';
import { bankStatements } from './accounting/bank-statements/feature.ts';
import { documents } from './accounting/documents/feature.ts';
import { dunning } from './accounting/dunning/feature.ts';
import { handovers } from './accounting/handovers/feature.ts';
import { ledger } from './accounting/ledger/feature.ts';
import { openItems } from './accounting/open-items/feature.ts';
import { sepa } from './accounting/sepa/feature.ts';
import { treasury } from './accounting/treasury/feature.ts';
import { answers } from './booking/answers/feature.ts';
import { bookings } from './booking/bookings/feature.ts';
import { boxOffice } from './booking/box-office/feature.ts';
import { coupons } from './booking/coupons/feature.ts';
import { lettings } from './booking/lettings/feature.ts';
import { requests } from './booking/requests/feature.ts';
import { series } from './booking/series/feature.ts';
import { tickets } from './booking/tickets/feature.ts';
import { waitingList } from './booking/waiting-list/feature.ts';
import { workflow } from './booking/workflow/feature.ts';
import { bookables } from './offers/bookables/feature.tsx';
import { events } from './offers/events/feature.tsx';
import { fees } from './offers/fees/feature.ts';
import { holidays } from './offers/holidays/feature.ts';
import { questions } from './offers/questions/feature.ts';
import { audit } from './office/audit/feature.ts';
import { calendarFeeds } from './office/calendar-feeds/feature.ts';
import { calendar } from './office/calendar/feature.ts';
import { caretaker } from './office/caretaker/feature.ts';
import { closures } from './office/closures/feature.ts';
import { clubs } from './office/clubs/feature.ts';
import { dashboard } from './office/dashboard/feature.ts';
import { bookingExports } from './office/exports/feature.ts';
import { feeChanges } from './office/fee-changes/feature.ts';
import { freeTimes } from './office/free-times/feature.ts';
import { imports } from './office/imports/feature.ts';
import { live } from './office/live/feature.ts';
import { messages } from './office/messages/feature.ts';
import { printing } from './office/print/feature.ts';
import { privacy } from './office/privacy/feature.ts';
import { reports } from './office/reports/feature.ts';
import { seasonPublication } from './office/season-publication/feature.ts';
import { seasons } from './office/seasons/feature.ts';
import { apiTokens } from './people/api-tokens/feature.ts';
import { customers } from './people/customers/feature.ts';
import { groups } from './people/groups/feature.ts';
import { instance } from './people/instance/feature.ts';
import { members } from './people/members/feature.ts';
import { roles } from './people/roles/feature.ts';
import { tenants } from './people/tenants/feature.ts';
import { users } from './people/users/feature.ts';
import { outbox } from './platform/outbox/feature.ts';

/** Every feature of the admin app. */
export const features: Feature[] = [
  accounts,
  answers,
  apiTokens,
  audit,
  bankStatements,
  bookables,
  bookingExports,
  bookings,
  boxOffice,
  calendar,
  calendarFeeds,
  caretaker,
  closures,
  clubs,
  coupons,
  customers,
  dashboard,
  documents,
  dunning,
  events,
  feeChanges,
  fees,
  freeTimes,
  groups,
  handovers,
  holidays,
  imports,
  instance,
  ledger,
  lettings,
  live,
  members,
  messages,
  openItems,
  outbox,
  printing,
  privacy,
  reports,
  questions,
  requests,
  roles,
  sepa,
  seasonPublication,
  seasons,
  series,
  tenants,
  tickets,
  treasury,
  users,
  waitingList,
  workflow,
];

export const screens = features.flatMap((feature) => feature.screens ?? []);
