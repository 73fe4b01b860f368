import { expect, test } from 'vitest';
import { findCountry } from '#backend/accounting/documents/e-invoice/country.ts';
import { buildZeroRate, explainBadLeitwegId, formatZeroRate } from '#common/domain/e-invoice.ts';
import { parseLocation } from '#common/domain/tenant-address.ts';

test.each([
  ['Markt 1, 01067 Musterstadt', 'Markt 1|01067|Musterstadt'],
  ['Markt 1 01067 Bad Muster (Elbe)', 'Markt 1|01067|Bad Muster (Elbe)'],
  ['Rathaus, Am Ring 2-4, D-01067 Musterstadt, Deutschland', 'Am Ring 2-4|01067|Musterstadt'],
  ['Postfach 12345\n01067 Musterstadt', 'Postfach 12345|01067|Musterstadt'],
  ['01067 Musterstadt', '||'],
  ['Im Rathaus', '||'],
])('reads the address %j', (location, parts) => {
  expect(Object.values(parseLocation(location)).join('|')).toBe(parts);
});

test.each([
  ['04011000-1234512345-06', null],
  ['991-33333TEST-33', null],
  ['991-33333TEST-34', expect.stringContaining('Prüfziffern')],
  ['Landesamt', expect.stringContaining('sieht so aus')],
])('checks the Leitweg-ID %s', (id, fault) => {
  expect(explainBadLeitwegId(id)).toEqual(fault);
});

test('a reason that names its kind needs no choice and no prefix', () => {
  const zeroRate = buildZeroRate(null, 'Nicht steuerbar nach § 2b UStG');
  expect([zeroRate.kind, formatZeroRate(zeroRate)]).toEqual(['notTaxable', 'Nicht steuerbar nach § 2b UStG']);
});

test.each([
  ['01067', 'Musterstadt', 'DE'],
  ['15230', 'Frankfurt (Oder)', 'DE'],
  ['', '', 'DE'],
  ['A-6020', 'Innsbruck', 'AT'],
  ['ch-8001', 'Zürich', 'CH'],
  ['67000', 'Strasbourg, France', 'FR'],
  ['69-100', 'Słubice (Polska)', 'PL'],
  ['6020', 'Innsbruck', null],
])('%s %s lies in %s', (zipCode, location, country) => expect(findCountry({ zipCode, location })).toBe(country));
