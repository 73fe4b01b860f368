import { filenameInLink } from '#common/domain/uploads.ts';

/** The server scales its own pictures; one that is linked from elsewhere comes as it is. */
export const scaledPicture = (link: string, width: 160 | 480): string =>
  /^\/api\/[^/]+\/files\/get\?/.test(link) ? `${link}&width=${width}` : link;

/** The name of one of the tenant's own files. */
export const storedNameOf = (link: string): string | undefined =>
  link.startsWith('/api/') ? filenameInLink(link)?.split('/').at(-1) : undefined;
