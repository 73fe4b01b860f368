/** Millimetres, in the points that a PDF counts in. */
export const mm = (millimetres: number): number => (millimetres * 72) / 25.4;

export const COLORS = { text: '#1b2730', muted: '#55636e', rule: '#cfd7dd', tint: '#f2f5f7' };
