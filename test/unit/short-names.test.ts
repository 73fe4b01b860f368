import { expect, test } from 'vitest';
import { abbreviateNames } from '#common/domain/short-names.ts';

test('names that begin alike differ in every form', () => {
  const names = ['Turnverein Musterstadt', 'Turnverein Musterbach', 'Tanzkreis Musterbach', 'TSV Grün-Weiß', 'TSV'];
  const forms = [...abbreviateNames(names).values()];
  expect(forms.map(([whole]) => whole)).toEqual(names);
  expect(forms[0]).toContain('Turnv Musts');
  expect(forms.map((own) => own.at(-1))).toEqual(['TuMs', 'TuMb', 'TaM', 'TSGW', 'TS']);
  expect(new Set(forms.flat()).size).toBe(forms.flat().length);
});
