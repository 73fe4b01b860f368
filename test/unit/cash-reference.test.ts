import { expect, test } from 'vitest';
import { buildCashReference, explainBadPattern } from '#common/domain/cash-reference.ts';

test.each([
  ['luhn', '799273{NNNN}{P}', 9871, '79927398713'],
  ['mod10', '40063813{NNNN}{P}', 3393, '4006381333931'],
  ['mod11', '12{NNNN}{P}', 3456, '1234560'],
  ['mod11', '12{NNNN}{P}', 3457, '1234579'],
  ['iso7064', '13669{NNN}{P}', 597, '136695976'],
  ['luhn', 'SP-{JJJJ}/{NNN}', 1234, 'SP-2027/1234'],
  ['luhn', 'A.{JJ}.{NNN}{P}', 5, 'A.27.0056'],
] as const)('%s fills %s', (cashReferenceCheck, cashReferencePattern, counter, expected) => {
  expect(explainBadPattern(cashReferencePattern)).toBeNull();
  expect(buildCashReference({ cashReferencePattern, cashReferenceCheck }, 2027, counter)).toBe(expected);
});

test.each([
  ['5100{JJ}', 'genau einen Zähler'],
  ['{NNN}{NNN}', 'genau einen Zähler'],
  ['{P}{NNNNNN}', 'am Ende'],
  ['Ü{NNNNNN}', 'Erlaubt sind'],
  ['{X}{NNNNNN}', 'Erlaubt sind'],
  ['1.{NNN}', 'mindestens 6'],
  ['123456789012345{NNNNNN}', 'höchstens 20'],
])('refuses the pattern %s', (pattern, reason) => {
  expect(explainBadPattern(pattern)).toContain(reason);
});
