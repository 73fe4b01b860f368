/** Which addresses the app loads, follows and hands to the system. */

export const APP_ORIGIN = 'app://belegwerk';
export const LINK_SCHEME = 'belegwerk';

const parse = (address: string): URL | null => (URL.canParse(address) ? new URL(address) : null);

/** The path and query of one of the app's own screens, or null for any other address. */
export function screenOf(address: string): string | null {
  const url = parse(address);
  const isScreen = url && `${url.protocol}//${url.host}` === APP_ORIGIN && /^\/admin(\/|$)/.test(url.pathname);
  return isScreen ? url.pathname + url.search : null;
}

/** `belegwerk://admin/buchungen?id=…` stands for that screen. A link only ever shows something. */
export function screenOfLink(link: string): string | null {
  const prefix = `${LINK_SCHEME}://`;
  return link.toLowerCase().startsWith(prefix) ? screenOf(`${APP_ORIGIN}/${link.slice(prefix.length)}`) : null;
}

/** Other schemes can start programs or open files. */
export const mayOpenOutside = (address: string): boolean =>
  ['https:', 'http:', 'mailto:', 'tel:'].includes(parse(address)?.protocol ?? '');

/** The origin of a server as someone typed or pasted it, or null. Without a scheme it is https, except on this computer. */
export function serverOriginOf(typed: string): string | null {
  const text = typed.trim();
  const scheme = /^(localhost|127\.0\.0\.1)(:|\/|$)/.test(text) ? 'http' : 'https';
  const url = parse(text.includes('://') ? text : `${scheme}://${text}`);
  return url && /^https?:$/.test(url.protocol) && !url.username ? url.origin : null;
}
