import { uniq } from 'es-toolkit';
import type { Contact } from '../api/booking/bookings.ts';
import type { BookableFields } from '../api/offers/bookables.ts';

const CONTACT_FIELDS: Record<BookableFields['requiredFields'][number], (keyof Contact)[]> = {
  comment: ['comment'],
  commentRequired: ['comment'],
  company: ['company'],
  companyRequired: ['company'],
  phone: ['phone'],
  address: ['street', 'zipCode', 'location'],
};

/** The contact fields that a visitor must fill in to book these offers. */
export const requiredContactFields = (offers: readonly Pick<BookableFields, 'requiredFields'>[]): (keyof Contact)[] =>
  uniq(['name', 'mail', ...offers.flatMap((offer) => offer.requiredFields).flatMap((name) => CONTACT_FIELDS[name])]);
