/** The demo town at the size of a city: its sports office lets 25 halls to 120 clubs. */

import { addBank } from './bank.ts';
import { addBoxOffice } from './box-office.ts';
import { addCityBilling } from './city-billing.ts';
import { addMatches, addRequestedTimes, addWeeklyTimes } from './city-bookings.ts';
import { addClubs } from './city-clubs.ts';
import { addHallFees, addHalls } from './city-halls.ts';
import { addSeasonRound } from './city-season.ts';
import { addCityClubAccounts } from './club-accounts.ts';
import { addDunningFees, addDunningRuns } from './dunning.ts';
import { addEvents, addCoupons } from './events.ts';
import { addCancelledDates, addNamedClubs, addPlanViews } from './hall-plans.ts';
import { addCashReferences } from './handovers.ts';
import { addHolidays } from './holidays.ts';
import { addHallFeasts, addWeddings } from './lettings.ts';
import { addCultureOffers } from './offers.ts';
import { addPeople } from './people.ts';
import { addCityQuestions } from './questions.ts';
import type { DemoTown } from './town.ts';
import { addWaitingList } from './waiting-list.ts';

/** A feature for cities adds its own. All of them together have to be done within a minute. */
export const citySteps: ((town: DemoTown) => Promise<void>)[] = [
  addPeople,
  addHolidays,
  addCultureOffers,
  addCoupons,
  addEvents,
  addWaitingList,
  addHalls,
  addHallFees,
  addCityQuestions,
  addClubs,
  addWeeklyTimes,
  addMatches,
  addRequestedTimes,
  addCashReferences,
  addBoxOffice,
  addCityBilling,
  addHallFeasts,
  addWeddings,
  addDunningFees,
  addDunningRuns,
  addCityClubAccounts,
  addSeasonRound,
  addCancelledDates,
  addPlanViews,
  addNamedClubs,
  addBank,
];
