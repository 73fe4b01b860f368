import { catalogueOf, type BookableRecord } from '#backend/offers/bookables/catalogue.ts';
import type { StaffContext } from '#backend/platform/context.ts';
import { defined } from '#common/defined.ts';

/** The two offices of the invented Musterstadt, each acting as the first owner. */
export interface DemoTown {
  sport: StaffContext;
  culture: StaffContext;
}

export async function offerTitled({ db }: StaffContext, title: string): Promise<BookableRecord> {
  const { bookables } = await catalogueOf(db);
  return defined([...bookables.values()].find((bookable) => bookable.title === title));
}
