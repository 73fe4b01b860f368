/** For each change, a request that succeeds. One that is not listed here is made from its declaration alone. */

import { inputOf } from '../requests.ts';
import { listAccountingChanges } from './accounting.ts';
import { listBookingChanges } from './booking.ts';
import { listOffersChanges } from './offers.ts';
import { listOfficeChanges } from './office.ts';
import { listPeopleChanges } from './people.ts';
import { listPlatformChanges } from './platform.ts';
import { buildScene } from './scene.ts';

/** Answers a function that prepares a route's request: its input, and in `as` who sends it. No job may be running. */
export async function prepareChanges(server, standIns) {
  const scene = await buildScene(server, standIns);
  const cases = {
    ...listPlatformChanges(scene),
    ...listPeopleChanges(scene),
    ...listOffersChanges(scene),
    ...listAccountingChanges(scene),
    ...listBookingChanges(scene),
    ...listOfficeChanges(scene),
  };
  return async (route) => ({ as: server.owner, ...inputOf(route, scene.office), ...(await cases[route]?.()) });
}
