import { expect, test } from 'vitest';
import { chooseFolded } from '#desktop/renderer/app/menu-folding.ts';

const menuWith = (desk, finances) =>
  Object.entries({
    Start: 2,
    Buchungsplattform: desk,
    Angebote: 7,
    Finanzen: finances,
    Mandant: 9,
    System: 3,
    Persönlich: 1,
  }).flatMap(([section, length]) => Array.from({ length }, () => ({ section })));

test.each([
  ['a village', menuWith(3, 3), 768, ['System', 'Mandant']],
  ['a city', menuWith(8, 6), 768, ['System', 'Mandant', 'Angebote']],
  ['a city in a low window', menuWith(8, 6), 600, ['System', 'Mandant', 'Angebote']],
  ['a city on a large screen', menuWith(8, 6), 1000, ['System', 'Mandant']],
  ['a village on a large screen', menuWith(3, 3), 1000, []],
])('the menu folds no more than it must for %s', (_, entries, height, folded) => {
  expect(chooseFolded(entries, height)).toEqual(folded);
});
