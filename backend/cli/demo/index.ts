import { saveInstance } from '#backend/people/administration/instance.ts';
import type { Context, SignedIn } from '#backend/platform/context.ts';
import { addApiToken } from './api-tokens.ts';
import { addBank } from './bank.ts';
import { addBilling } from './billing.ts';
import { addBookings } from './bookings.ts';
import { addBoxOffice } from './box-office.ts';
import { addCalendars } from './calendars.ts';
import { citySteps } from './city.ts';
import { addClosures } from './closures.ts';
import { addClubAccount } from './club-accounts.ts';
import { addDunningFees } from './dunning.ts';
import { addCoupons, addEvents, addSportsDay } from './events.ts';
import { addFeeDraft } from './fees.ts';
import { addNamedClubs } from './hall-plans.ts';
import { addCashReferences, addHandover } from './handovers.ts';
import { addHolidays } from './holidays.ts';
import { addImport } from './imports.ts';
import { addWeddings } from './lettings.ts';
import { addOffers } from './offers.ts';
import { addOnlinePayment } from './online-payments.ts';
import { addUndeliveredMail, dropWaitingMails } from './outbox.ts';
import { addPeople } from './people.ts';
import { addQuestions } from './questions.ts';
import { addSeries } from './series.ts';
import { addTenants } from './tenants.ts';
import type { DemoTown } from './town.ts';
import { addWaitingList } from './waiting-list.ts';
import { addWorkflow } from './workflow.ts';

/** Each feature adds its own, so that no screen is first seen empty. */
const steps: ((town: DemoTown) => Promise<void>)[] = [
  addPeople,
  addApiToken,
  addOffers,
  addHolidays,
  addQuestions,
  addSeries,
  addBookings,
  addCashReferences,
  addBilling,
  addHandover,
  addDunningFees,
  addWorkflow,
  addCoupons,
  addEvents,
  addWaitingList,
  addBoxOffice,
  addCalendars,
  addNamedClubs,
  addOnlinePayment,
  addImport,
  addClosures,
  addSportsDay,
  addWeddings,
  addFeeDraft,
  addClubAccount,
  addBank,
  addUndeliveredMail,
];

export async function addDemoTown(owner: SignedIn<Context>, isCity: boolean): Promise<void> {
  await saveInstance(owner, {
    contactAddress: 'Stadt Musterstadt\nRathausplatz 1\n01234 Musterstadt',
    contactUrl: 'https://musterstadt.example',
  });
  const town = await addTenants(owner);
  for (const step of isCity ? citySteps : steps) await step(town);
  // The waiting list makes its offers, and queues their mails, only when the transaction ends.
  owner.db.beforeCommit(() => dropWaitingMails(town));
}
