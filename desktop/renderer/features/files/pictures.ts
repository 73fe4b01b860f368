/** The server scales its own pictures; one that is linked from elsewhere comes as it is. */
export const scaledPicture = (link: string, width: 160 | 480): string =>
  /^\/api\/[^/]+\/files\/get\?/.test(link) ? `${link}&width=${width}` : link;
