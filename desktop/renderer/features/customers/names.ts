/** What a new booking takes from its customer. */
export const contactFields = ['name', 'company', 'mail', 'phone', 'street', 'zipCode', 'location'] as const;
