/** A tenant's `location` is free text. E-invoices need its street, post code and town apart. */

import { isEqual, pick } from 'es-toolkit';

const PARTS = ['street', 'zipCode', 'town'] as const;

export type TenantAddress = Record<(typeof PARTS)[number], string>;

/** Reads "Markt 1, 01067 Musterstadt", also with a building before it or without the comma. All parts are empty otherwise. */
export function parseLocation(location: string): TenantAddress {
  const [, before = '', zipCode = '', town = ''] =
    /^(.*?)[\s,·|;]+(?:D-)?(\d{5})\s+(\p{L}[^,·|;\n]*)/su.exec(location) ?? [];
  const street = before.split(/[,·|;\n]/).findLast((part) => /\p{L}/u.test(part));
  return street ? { street: street.trim(), zipCode, town: town.trim() } : { street: '', zipCode: '', town: '' };
}

export const isWholeAddress = (address: TenantAddress): boolean => PARTS.every((part) => address[part] !== '');

const readsAs = (location: string, address: TenantAddress): boolean =>
  isEqual(pick(address, PARTS), parseLocation(location));

/** The parts follow `location` while they are empty, or are what its `former` text said. */
export function fillAddress(address: TenantAddress, location: string, former = location): TenantAddress {
  const follows = PARTS.every((part) => address[part] === '') || readsAs(former, address);
  return follows ? parseLocation(location) : pick(address, PARTS);
}

/** What a letter prints, which must not differ from the data inside it. */
export const formatTenantAddress = (location: string, address: TenantAddress): string =>
  isWholeAddress(address) && !readsAs(location, address)
    ? `${address.street}, ${address.zipCode} ${address.town}`
    : location;
