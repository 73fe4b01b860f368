import type { Customer } from '#common/api/customers.ts';

export const titleOf = ({ company, name }: Customer): string => company || name;

/** What a new booking takes from its customer. */
export const contactFields = ['name', 'company', 'mail', 'phone', 'street', 'zipCode', 'location'] as const;
