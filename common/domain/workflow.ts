/** The two columns that every board has besides its states. */
export const BACKLOG = 'backlog';
export const ARCHIVE = 'archive';

export const fixedColumnNames: Readonly<Record<string, string>> = { [BACKLOG]: 'Backlog', [ARCHIVE]: 'Archiv' };

export const taskOperations = ['move', 'add', 'remove'] as const;

/** In the order in which they run. */
export const statusActions = ['commit', 'paid', 'reject'] as const;

export type StatusAction = (typeof statusActions)[number];

export const statusActionLabels = {
  commit: 'Buchung freigeben',
  paid: 'Buchung bezahlt',
  reject: 'Buchung storniert',
} as const satisfies Record<StatusAction, string>;

const WARNING_FROM_DAYS = 2;
const ERROR_FROM_DAYS = 4;

/** How urgent a card is after so many whole days in its state. */
export function urgencyOf(days: number): 'success' | 'warning' | 'danger' {
  if (days >= ERROR_FROM_DAYS) return 'danger';
  return days >= WARNING_FROM_DAYS ? 'warning' : 'success';
}

/** Entering it releases or pays, which a rejected date must not undergo just because its series does. */
export const releasesOrPays = ({
  actions,
}: {
  actions: readonly { bookingStatus: readonly StatusAction[] }[];
}): boolean => actions.some(({ bookingStatus }) => bookingStatus.some((action) => action !== 'reject'));
