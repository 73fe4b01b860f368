/** What a setting may hold. */
export interface Kind<Value> {
  /** Completes the sentence "Erwartet wird …". */
  expected: string;
  /** Undefined for a text that is no such value. */
  parse(text: string): Value | undefined;
}

export function text(minLength = 1): Kind<string> {
  return {
    expected: `ein Text mit mindestens ${minLength} Zeichen`,
    parse: (value) => (value.length >= minLength ? value : undefined),
  };
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): Kind<number> {
  return {
    expected: max === Number.MAX_SAFE_INTEGER ? `eine ganze Zahl ab ${min}` : `eine ganze Zahl von ${min} bis ${max}`,
    parse: (value) => (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max ? Number(value) : undefined),
  };
}

export function oneOf(...choices: string[]): Kind<string> {
  return {
    expected: `einer der Werte ${choices.join(', ')}`,
    parse: (value) => choices.find((choice) => choice === value.toLowerCase()),
  };
}

export function matching(pattern: RegExp, expected: string): Kind<string> {
  return { expected, parse: (value) => (pattern.test(value) ? value : undefined) };
}

/** A URL with one of the given schemes, without its closing slash. */
export function url(schemes: string[], example: string, accepts: (url: URL) => boolean = () => true): Kind<string> {
  return {
    expected: `eine Adresse wie ${example}`,
    parse(value) {
      if (!URL.canParse(value)) return undefined;
      const parsed = new URL(value);
      const isValid = schemes.includes(parsed.protocol.slice(0, -1)) && parsed.host !== '' && accepts(parsed);
      return isValid ? value.replace(/\/$/, '') : undefined;
    },
  };
}

/** Other programs read the same variables, and take a bare `host:port` for an http proxy. */
export const proxyAddress: Kind<string> = {
  expected: 'eine Adresse wie http://name:passwort@proxy:3128',
  parse: (value) => url(['http', 'https'], '').parse(value.includes('://') ? value : `http://${value}`),
};

export const list: Kind<string[]> = {
  expected: 'eine Liste mit Kommas',
  parse: (value) => value.toLowerCase().match(/[^\s,]+/g) ?? [],
};

const flagValues = new Map([
  ['1', true],
  ['true', true],
  ['0', false],
  ['false', false],
]);

export const flagOr = <Word extends string>(word: Word): Kind<boolean | Word> => ({
  expected: `1 (an), 0 (aus) oder ${word}`,
  parse: (value) => (value.toLowerCase() === word ? word : flagValues.get(value.toLowerCase())),
});

export const flag: Kind<boolean> = {
  expected: '1 (an) oder 0 (aus)',
  parse: (value) => flagValues.get(value.toLowerCase()),
};
