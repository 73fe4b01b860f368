import { expect, test } from 'vitest';
import { instantAt } from '#common/domain/time.ts';
import { findOfferEnd } from '#common/domain/waiting-list.ts';

const at = (text) => (text ? instantAt(`2027-03-${text.slice(0, 2)}`, text.slice(3)) : null);

test.each([
  ['two days at most', '01 12:00', '31 19:00', '03 12:00'],
  ['two days without a date', '01 12:00', null, '03 12:00'],
  ['a quarter of what is left', '01 12:00', '05 12:00', '02 12:00'],
  ['less as the date nears', '01 12:00', '01 20:00', '01 14:00'],
  ['a quarter of an hour at least', '01 19:30', '01 20:00', '01 19:45'],
  ['never past the start', '01 19:55', '01 20:00', '01 20:00'],
  ['through the night', '01 23:00', '02 19:00', '02 09:00'],
  ['through the night from its first hour', '01 18:00', '02 14:00', '02 09:00'],
  ['not through the night before an early start', '01 23:00', '02 07:00', '02 01:00'],
])('an offer lasts %s', (_, now, start, end) => {
  expect(findOfferEnd(at(now), at(start))).toBe(at(end));
});
