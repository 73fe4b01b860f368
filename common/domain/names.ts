/** What people are called on screens and in mails. */

/** A booking or a customer goes by its club or company, and without one by the person. */
export const bookerNameOf = ({ company, name }: { company: string; name: string }): string => company || name;

export const NAME_MISSING = 'Bitte geben Sie einen Namen oder eine Firma an.';

export const fullNameOf = ({ firstName, lastName }: { firstName: string; lastName: string }): string =>
  `${firstName} ${lastName}`.trim();

/** A postal address on two lines, or as much of it as is known. */
export const formatAddress = (address: { street: string; zipCode: string; location: string }): string =>
  `${address.street}\n${address.zipCode} ${address.location}`.trim();
