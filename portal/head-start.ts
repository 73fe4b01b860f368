/**
 * A script of two kilobytes that runs while the portal's own is still on its way, and asks for what the opened page will need.
 * `api.ts` takes these answers over. A `<link rel="preload">` could not know the filter in the address.
 */

import { pathOf } from '#common/client.ts';
import { eventFilterOf, offerFilterOf, readCatalogueFilter } from './features/catalogue/filter.ts';
import { PAGE_SIZE, parseSearch } from './search-params.ts';

/** The files of the pages that a town's website links to, by the first part of their path. The build fills it in. */
declare const PAGE_FILES: Record<string, string[]>;

const [, page = '', id = ''] = location.pathname.split('/');

function listRequests(): string[] {
  if (page === 'bookable-detail') return [pathOf('GET /api/catalogue/{id}', { params: { id } })];
  if (page === 'event-detail') return [pathOf('GET /api/events/{id}', { params: { id } })];
  if (page !== 'objektanzeige' && page !== '') return [];

  // The start page leads to the catalogue without a filter.
  const filter = readCatalogueFilter(parseSearch(page && location.search));
  const [offers, events] = [offerFilterOf(filter), eventFilterOf(filter)];
  const firstPage = { limit: PAGE_SIZE, offset: 0 };
  return [
    ...(offers ? [pathOf('GET /api/catalogue', { query: { ...offers, ...firstPage } })] : []),
    ...(events ? [pathOf('GET /api/events', { query: { ...events, ...firstPage } })] : []),
  ];
}

function askAhead(): void {
  window.earlyAnswers = new Map([pathOf('GET /auth/me'), ...listRequests()].map((path) => [path, fetch(path)]));
  // A failure is shown by whoever takes the answer.
  void Promise.allSettled(window.earlyAnswers.values());

  for (const href of new Map(Object.entries(PAGE_FILES)).get(page) ?? []) {
    const kind = href.endsWith('.css') ? { rel: 'preload', as: 'style' } : { rel: 'modulepreload' };
    document.head.append(Object.assign(document.createElement('link'), { ...kind, href, crossOrigin: '' }));
  }
}

/** The browser loads its German dates and amounts on their first use, and has nothing else to do now. */
function loadFormats(): void {
  new Intl.DateTimeFormat('de-DE', { timeZone: 'UTC', weekday: 'short' }).format();
  new Intl.NumberFormat('de-DE', { style: 'currency', currency: 'EUR' }).format(0);
}

// From the cache, the portal's script may have run first.
if (!window.earlyAnswers) {
  askAhead();
  setTimeout(loadFormats);
}
