import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { closeRooms } from '#backend/office/closures/commands.ts';
import { planClosure } from '#backend/office/closures/plan.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { addDays, localDateOf, mondayOf, wholeDays } from '#common/domain/time.ts';
import { offerTitled, type DemoTown } from './town.ts';

/** The days count from this week's Monday. */
async function close(office: StaffContext, title: string, days: [number, number], reason: string): Promise<void> {
  const monday = mondayOf(localDateOf(Date.now()));
  const question = {
    bookableIds: [(await offerTitled(office, title)).id],
    ...wholeDays(addDays(monday, days[0]), addDays(monday, days[1])),
  };
  const { fingerprint } = await planClosure(office, await catalogueOf(office.db), question);
  await closeRooms(office, { ...question, reason, fingerprint });
}

export async function addClosures({ sport, culture }: DemoTown): Promise<void> {
  await close(sport, 'Hallendrittel B', [22, 24], 'Reparatur des Hallenbodens');
  await close(culture, 'Seminarraum Eiche', [16, 18], 'Malerarbeiten');
}
