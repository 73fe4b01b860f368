/** An invoice names its recipient's postal address (§ 14 UStG), unless it is one for a small amount (§ 33 UStDV). */

import { formatCents, type Cents } from './money.ts';

/** The largest gross total that may be invoiced without an address. */
const SMALL_INVOICE_CENTS: Cents = 250_00;

const postalAddressFields = ['street', 'zipCode', 'location'] as const;

export type PostalAddressField = (typeof postalAddressFields)[number];

export const POSTAL_ADDRESS_NEEDED = `Für eine Rechnung über mehr als ${formatCents(SMALL_INVOICE_CENTS)} ist die vollständige Anschrift erforderlich.`;

/** Whether an invoice with this gross total must name a postal address. */
export const needsPostalAddress = (cents: Cents): boolean => cents > SMALL_INVOICE_CENTS;

export const missingAddressFields = (
  address: Partial<Record<PostalAddressField, string | null>>,
): PostalAddressField[] => postalAddressFields.filter((field) => !address[field]?.trim());
