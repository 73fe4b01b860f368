/** What the browser's tab says on a page of the portal. */
export const portalTitleOf = (page: string, prefix = ''): string =>
  prefix ? `${prefix} – ${page}` : `${page} – Buchungsportal`;
