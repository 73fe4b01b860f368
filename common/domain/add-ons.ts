/** The mandatory add-ons of an offer, such as a hall's cleaning, come and go with that offer. */

interface Item {
  bookableId: string;
  amount: number;
}

type FindOffer = (id: string) => { checkoutBookableIds: { bookableId: string; mandatory: boolean }[] } | undefined;

/** An add-on can have mandatory add-ons of its own. */
function collectMandatoryIds(items: readonly Item[], findOffer: FindOffer): Set<string> {
  const listMandatoryIds = (id: string): string[] =>
    findOffer(id)?.checkoutBookableIds.flatMap(({ bookableId, mandatory }) => (mandatory ? bookableId : [])) ?? [];
  const ids = new Set(items.flatMap(({ bookableId }) => listMandatoryIds(bookableId)));
  // A set's iterator also visits what is added on the way.
  for (const id of ids) for (const further of listMandatoryIds(id)) ids.add(further);
  return ids;
}

const holds = (items: readonly Item[], id: string): boolean => items.some(({ bookableId }) => bookableId === id);

/**
 * Completes a change of items: what only a removed offer required goes, and what a new offer requires comes.
 * An add-on that staff took out earlier stays out, unless a new offer requires it.
 */
export function followAddOns(before: readonly Item[], after: readonly Item[], findOffer: FindOffer): Item[] {
  const removed = before.filter(({ bookableId }) => !holds(after, bookableId));
  const added = after.filter(({ bookableId }) => !holds(before, bookableId));
  const released = collectMandatoryIds(removed, findOffer);
  const chosen = after.filter((item) => added.includes(item) || !released.has(item.bookableId));
  const required = collectMandatoryIds(chosen, findOffer);
  const kept = after.filter((item) => chosen.includes(item) || required.has(item.bookableId));
  const missing = [...collectMandatoryIds(added, findOffer)].filter((id) => !holds(kept, id));
  return [...kept, ...missing.map((bookableId) => ({ bookableId, amount: 1 }))];
}
