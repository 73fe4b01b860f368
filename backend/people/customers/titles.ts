/** How a customer is recognised by name alone, as in an imported file. */

import { bookerNameOf } from '#common/domain/names.ts';
import { nameKeyOf } from '#common/domain/words.ts';

interface Named {
  company?: string;
  name?: string;
}

const trimTitle = ({ company = '', name = '' }: Named): string =>
  bookerNameOf({ company, name }).replace(/,? e\. ?V\.?$/i, '');

/** Equal for "TSV Nord" and "TSV Nord e. V.", whether as the company or as the name. */
export const makeTitleKey = (named: Named): string => nameKeyOf(trimTitle(named));

/** The values of the column `sortName` under which the same customer may be stored. */
export const listSpellings = (named: Named): string[] => [
  bookerNameOf({ company: '', name: '', ...named }),
  ...['', ' e.V.', ' e. V.'].map((suffix) => trimTitle(named) + suffix),
];
