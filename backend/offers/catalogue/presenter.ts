import { pick } from 'es-toolkit';
import type { Person } from '#backend/platform/actors.ts';
import { offerFields } from '#common/api/offers/bookables.ts';
import type { Offer } from '#common/api/offers/catalogue.ts';
import { listQuestionsFor } from '#common/domain/questions.ts';
import { listReservingRounds } from '#common/domain/reserved-hours.ts';
import { isFreeFor, isListedFor, isPermitted } from '../bookables/audience.ts';
import { getBookable, type BookableRecord, type Catalogue } from '../bookables/catalogue.ts';
import { hasSaleEnded } from '../events/sales.ts';
import { findStartingFee } from '../fees/queries.ts';

const PUBLIC_FIELDS = Object.keys(offerFields) as (keyof typeof offerFields)[];

/** One tenant's catalogue, as the public meets it. */
export interface Shop {
  tenantName: string;
  catalogue: Catalogue;
}

export function presentOffer(bookable: BookableRecord, { tenantName, catalogue }: Shop, viewer: Person | null): Offer {
  const isListed = (id: string): boolean => isListedFor(getBookable(catalogue, id), viewer);
  return {
    id: bookable.id,
    tenantId: bookable.tenantId,
    tenantName,
    ...pick(bookable, PUBLIC_FIELDS),
    isBookable: bookable.isBookable && !hasSaleEnded(bookable),
    attachments: bookable.shownAttachments,
    relatedBookableIds: bookable.relatedBookableIds.filter(isListed),
    checkoutBookableIds: bookable.checkoutBookableIds.filter(({ bookableId }) =>
      isPermitted(getBookable(catalogue, bookableId), viewer),
    ),
    parent: bookable.parent && isListed(bookable.parent) ? bookable.parent : null,
    startingFee: findStartingFee(catalogue, bookable),
    questions: listQuestionsFor(catalogue.questions, [bookable], catalogue.hierarchy)
      .filter(({ isInternal }) => !isInternal)
      .map((question) => pick(question, ['id', 'label', 'type', 'options', 'hint', 'isRequired'])),
    openRounds: listReservingRounds(bookable, catalogue).map((round) => pick(round, ['firstDay', 'lastDay'])),
    isFreeForViewer: isFreeFor(bookable, viewer),
  };
}
