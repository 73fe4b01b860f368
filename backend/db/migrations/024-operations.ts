export const operations: string[] = [];
