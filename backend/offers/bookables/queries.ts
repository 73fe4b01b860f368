import type { StaffContext } from '#backend/platform/context.ts';
import { countOf } from '#backend/platform/http/paging.ts';
import type { Catalogue } from './catalogue.ts';
import { labelsOf, type Labels } from './labels.ts';
import { bookablesTable } from './tables.ts';

export const labelsInUse = ({ bookables }: Catalogue): Labels => labelsOf([...bookables.values()]);

/** The quota is per tenant. */
export async function hasRoomForPublicBookable({ db, services }: StaffContext, count = 1): Promise<boolean> {
  const { maxPublicBookables } = services.settings;
  return (
    maxPublicBookables === null ||
    (await countOf(db.from(bookablesTable).where({ isPublic: 1 }))) + count <= maxPublicBookables
  );
}
