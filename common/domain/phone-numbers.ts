/** Phone numbers are stored as they were typed, so a search has to see past spaces, signs and the country code. */

const FEWEST_DIGITS = 6;

/** Digits and the signs that people put between them, from a leading `0` or `+` on. */
const WRITTEN_NUMBER = /(?<![\p{L}\p{N}/.-])\(?[+0][\d\s()/.–-]*\d(?![\p{L}\p{N}])/gu;

export interface PhoneNumber {
  /** As it stands in the search. */
  text: string;
  /** What all its spellings share: `1715550123` for `0171 5550123` and for `+49 (0)171 555 01 23`. */
  digits: string;
  /** Its digits in full, with each beginning that it may have been stored with. */
  spellings: string[];
}

function readPhoneNumber(text: string): PhoneNumber {
  const dialled = text.replace(/^\(?\+/, '00').replace(/\D/g, '');
  const isForeign = /^00(?!49)/.test(dialled);
  const digits = dialled.replace(isForeign ? /^00/ : /^(0049)?0?/, '');
  const beginnings = isForeign ? ['', '00'] : ['', '0', '49', '490', '0049', '00490'];
  return { text, digits, spellings: beginnings.map((beginning) => beginning + digits) };
}

/** The parts of a search that may be phone numbers, whole or begun. */
export const findPhoneNumbers = (search: string): PhoneNumber[] =>
  (search.match(WRITTEN_NUMBER) ?? []).map(readPhoneNumber).filter(({ digits }) => digits.length >= FEWEST_DIGITS);
