export const mail: string[] = [];
