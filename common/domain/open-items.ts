export const openItemStatusLabels = {
  overdue: 'überfällig',
  open: 'offen',
  unbilled: 'noch nicht berechnet',
  refund: 'zu erstatten',
} as const;

export type OpenItemStatus = keyof typeof openItemStatusLabels;

export const openItemStatuses = Object.keys(openItemStatusLabels) as OpenItemStatus[];
