import { pick } from 'es-toolkit';
import type { NewRow } from '#backend/platform/db/db.ts';
import { tenantTable, type Flag } from '#backend/platform/db/table.ts';
import type { Contact } from '#common/api/booking/bookings.ts';
import { billingAddressColumns } from '#common/api/people/customers.ts';
import type { ClubRole } from '#common/domain/clubs.ts';

export interface CustomerRow extends Pick<Contact, (typeof billingAddressColumns)[number]> {
  pk: number;
  tenantId: string;
  billing: 'onRelease' | 'collective' | 'none';
  feeGroupId: string | null;
  debtorNumber: string;
  leitwegId: string;
  internalNote: string;
  /** Staff have made, saved or picked it. Otherwise it holds only what its first booker typed, who may be anyone. */
  isMaintained: Flag;
  /** Staff have set its postal address. */
  hasBillingAddress: Flag;
  /** A merged or deleted customer is in no list and holds nothing personal. It is kept for its number and its account. */
  isListed: Flag;
  mergedIntoPk: number | null;
  /** Its person has been taken out of it. */
  isErased: Flag;
  timeCreated: number;
  version: number;
}

/**
 * A user or a mail address that leads to a customer. A club with three coaches has several, and a
 * coach who also books for herself leads to two customers.
 */
export interface CustomerKeyRow {
  pk: number;
  tenantId: string;
  /** An address that a club has `asked` to join leads nowhere until its holder agrees. */
  lookupKey: `user:${number}` | `mail:${string}` | `asked:${string}`;
  /** It counts on the keys of addresses. A new key is a coach's. */
  role?: ClubRole;
  /**
   * Stands for the company that the booking named which made the customer; null where the key was added otherwise.
   * It outlasts a merge or a new name, and being unique it lets only one of two first bookings make the customer.
   */
  companyKey: string | null;
  customerPk: number;
}

export const mailKeyOf = (mail: string): CustomerKeyRow['lookupKey'] => `mail:${mail}`;
export const makeInvitationKey = (mail: string): CustomerKeyRow['lookupKey'] => `asked:${mail}`;
export const userKeyOf = (pk: number): CustomerKeyRow['lookupKey'] => `user:${pk}`;

/** Empty for the other keys. */
export const mailOfKey = (lookupKey: string): string => /^mail:(.*)/s.exec(lookupKey)?.[1] ?? '';

export const LISTED = { isListed: 1, mergedIntoPk: null, isErased: 0 } as const;

/** The customer that a first booking makes. */
export const customerRowOf = (contact: Contact, timeCreated: number): NewRow<CustomerRow> => ({
  ...pick(contact, billingAddressColumns),
  billing: 'onRelease',
  feeGroupId: null,
  debtorNumber: '',
  leitwegId: '',
  internalNote: '',
  isMaintained: 0,
  hasBillingAddress: 0,
  ...LISTED,
  timeCreated,
  version: 1,
});

export const customersTable = tenantTable<CustomerRow>('customers');
export const customerKeysTable = tenantTable<CustomerKeyRow>('customer_keys');

/** The customer number, which is the id on the wire. It follows from the key, so that checkouts share no counter. */
export const customerIdOf = (pk: number): string => `K-${String(pk).padStart(5, '0')}`;

/** 0 for what is no customer number. */
export const customerPkOf = (id: string): number => Number(/^K-(\d{1,15})$/.exec(id)?.[1] ?? 0);
