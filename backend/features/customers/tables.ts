import { tenantTable } from '#backend/db/table.ts';
import type { Contact } from '#common/api/bookings.ts';

export const billingAddressColumns = ['name', 'company', 'mail', 'phone', 'street', 'zipCode', 'location'] as const;

export interface CustomerRow extends Pick<Contact, (typeof billingAddressColumns)[number]> {
  pk: number;
  tenantId: string;
  billing: 'onRelease' | 'collective' | 'none';
  timeCreated: number;
  version: number;
}

/** A user or a mail address that leads to a customer. A club with three coaches has several. */
export interface CustomerKeyRow {
  tenantId: string;
  lookupKey: `user:${number}` | `mail:${string}`;
  customerPk: number;
}

export const customersTable = tenantTable<CustomerRow>('customers');
export const customerKeysTable = tenantTable<CustomerKeyRow>('customer_keys');

/** The customer number, which is the id on the wire. It follows from the key, so that checkouts share no counter. */
export const customerIdOf = (pk: number): string => `K-${String(pk).padStart(5, '0')}`;
