import { expect, test } from 'vitest';
import { Checkout } from '#common/api/booking/checkout.ts';
import { BookableInput } from '#common/api/offers/bookables.ts';
import { parseDate, parseDecimal, parseTimeOfDay } from '#common/domain/input.ts';
import { checkForm } from '#common/validation/form.ts';

test.each([
  ['12,50', 12.5],
  ['1.234,50 €', 1234.5],
  ['12.5', 12.5],
  ['12,-', 12],
  ['1.234,-', 1234],
  ['0.125', 0.125],
  ['1.234.567', 1_234_567],
  [' 19 % ', 19],
  ['1 234,50 Euro', 1234.5],
  ['- € 5', -5],
  ['12 50', undefined],
  ['12€50', undefined],
  ['1.234', undefined],
  ['1,234.50', undefined],
  ['zwölf', undefined],
  ['', undefined],
])('the number %j reads as %s', (text, value) => expect(parseDecimal(text)).toBe(value));

test.each([
  ['1.3.27', '2027-03-01'],
  ['01.03.2027', '2027-03-01'],
  ['Mo., 1. 3. 2027', '2027-03-01'],
  ['2027-3-1', '2027-03-01'],
  ['29.2.27', undefined],
  ['31.4.2027', undefined],
  ['01/02/2027', undefined],
])('the date %j reads as %s', (text, value) => expect(parseDate(text)).toBe(value));

test.each([
  ['18 Uhr', '18:00'],
  ['19.30', '19:30'],
  ['930', '09:30'],
  ['8:05:00', '08:05'],
  ['24:00', '24:00'],
  ['24:01', undefined],
  ['19.5', undefined],
  ['18:60', undefined],
])('the time %j reads as %s', (text, value) => expect(parseTimeOfDay(text)).toBe(value));

test('a form is tidied as the server would', () => {
  const typed = {
    bookableItems: [{ bookableId: 'a', amount: '2' }],
    mail: ' Max@Post.Example ',
    zipCode: '01234',
    unknown: 1,
  };
  expect(checkForm(Checkout, typed)).toEqual({
    value: { bookableItems: [{ bookableId: 'a', amount: 2 }], mail: 'max@post.example', zipCode: '01234' },
  });
});

test('an ambiguous price gets a message that offers both readings', () => {
  expect(
    checkForm(BookableInput, { type: 'room', title: ' ', priceCategories: [{ priceEur: '1.234' }] }).errors,
  ).toEqual({
    title: 'Pflichtfeld',
    'priceCategories.0.priceEur': '„1.234“ ist nicht eindeutig. Bitte schreiben Sie 1234 oder 1,234.',
  });
});
