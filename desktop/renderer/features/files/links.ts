/** The server scales its own pictures; one that is linked from elsewhere comes as it is. */
export const scaledPicture = (link: string, width: 160 | 480): string =>
  /^\/api\/[^/]+\/files\/get\?/.test(link) ? `${link}&width=${width}` : link;

/** The name of one of the tenant's own files. */
export const storedNameOf = (link: string): string | undefined =>
  link.startsWith('/api/') ? new URLSearchParams(link.split('?')[1]).get('name')?.split('/').at(-1) : undefined;
