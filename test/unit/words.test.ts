import { expect, test } from 'vitest';
import { compareTexts, keepBestMatches, matchesSearch, rateMatch } from '#common/domain/words.ts';

test.each(['müller', 'MUELLER', 'muller', 'strasse müll', 'cafe', '', undefined])('a list finds by %s', (search) => {
  expect(matchesSearch(search, 'Café Müller', null, 'Hauptstraße')).toBe(true);
});

test.each(['miller', 'müller markt', 'müllerhaupt'])('a list finds nothing by %s', (search) => {
  expect(matchesSearch(search, 'Café Müller', null, 'Hauptstraße')).toBe(false);
});

test('a single letter or digit has to begin a word or a number', () => {
  const titles = ['Hallendrittel A', 'Hallendrittel B', 'Raum1', 'Raum 21'];
  expect(titles.filter((title) => matchesSearch('Hallendrittel a', title))).toEqual(['Hallendrittel A']);
  expect(titles.filter((title) => matchesSearch('raum 1', title))).toEqual(['Raum1']);
});

test.each([
  ['beamer', ['Beamer', 'Saal']],
  ['leinwand', ['Beamer', 'Keller']],
])('a title wins over descriptions, but not over labels: %s', (search, titles) => {
  const offers = [
    { title: 'Beamer', description: 'Mit Leinwand' },
    { title: 'Saal', labels: ['Beamer'] },
    { title: 'Keller', description: 'Ohne Beamer und Leinwand' },
  ];
  expect(keepBestMatches(offers, (offer) => rateMatch(search, offer)).map(({ title }) => title)).toEqual(titles);
});

test('texts are sorted as a German reads them', () => {
  const sorted = ['Äpfel', 'Beamer', 'Halle 2', 'Halle 10'];
  expect(sorted.toReversed().toSorted(compareTexts)).toEqual(sorted);
});
