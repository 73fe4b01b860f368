import { group as groupBy } from 'd3-array';
import { catalogueOf } from '#backend/offers/bookables/catalogue.ts';
import { listNameableClubs, nameClubs } from '#backend/office/hall-plans/named-clubs.ts';
import { savePlanView } from '#backend/office/plan-views/commands.ts';
import type { DemoTown } from './town.ts';

export async function addNamedClubs({ sport }: DemoTown): Promise<void> {
  const named = (await listNameableClubs(sport.db)).map(({ customerId }) => customerId);
  await nameClubs(sport, { named, unnamed: [] });
}

export async function addPlanViews({ sport }: DemoTown): Promise<void> {
  const halls = [...(await catalogueOf(sport.db)).bookables.values()].filter(({ parent }) => !parent);
  const byDistrict = groupBy(halls, ({ tags }) => tags.find((tag) => tag.startsWith('Bezirk')) ?? 'Weitere');
  const groups = [...byDistrict].map(([name, own]) => ({ name, bookableIds: own.map(({ id }) => id) }));
  await savePlanView(sport, { name: 'Nach Bezirken', groups });
  const divisible = halls.filter(({ relatedBookableIds }) => relatedBookableIds.length > 0).map(({ id }) => id);
  await savePlanView(sport, { name: 'Teilbare Hallen', groups: [{ name: '', bookableIds: divisible }] });
}
