export const repeats: string[] = [];
