import { expect, test } from 'vitest';
import { compareTexts, matchesSearch } from '#common/domain/words.ts';

test.each(['müller', 'MUELLER', 'muller', 'strasse müll', 'cafe', '', undefined])('a list finds by %s', (search) => {
  expect(matchesSearch(search, 'Café Müller', null, 'Hauptstraße')).toBe(true);
});

test.each(['miller', 'müller markt', 'müllerhaupt'])('a list finds nothing by %s', (search) => {
  expect(matchesSearch(search, 'Café Müller', null, 'Hauptstraße')).toBe(false);
});

test('texts are sorted as a German reads them', () => {
  const sorted = ['Äpfel', 'Beamer', 'Halle 2', 'Halle 10'];
  expect(sorted.toReversed().toSorted(compareTexts)).toEqual(sorted);
});
