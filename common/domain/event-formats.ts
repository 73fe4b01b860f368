export const eventFormatLabels: Record<0 | 1 | 2, string> = { 0: 'Präsenz', 1: 'Hybrid', 2: 'Online' };
