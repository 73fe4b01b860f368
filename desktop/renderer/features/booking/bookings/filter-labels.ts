import type { BookingFilter } from '#common/api/booking/bookings.ts';
import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { stateLabels } from '#common/domain/booking-state.ts';
import { formatDateTime, formatPeriod } from '#common/domain/format.ts';
import { bookerNameOf } from '#common/domain/names.ts';
import { formatWeekdays } from '#common/domain/weekdays.ts';
import { fixedColumnNames } from '#common/domain/workflow.ts';
import { useFeeGroups } from '#desktop/renderer/components/fee-group-field.tsx';
import { offerFlagLabels, offerFlags } from '#desktop/renderer/features/offers/bookables/filters.tsx';
import { useApi, useTenantId } from '#desktop/renderer/kit.ts';
import { useActiveWorkflow } from './use-workflow.ts';

export interface FilterLabel {
  text: string;
  /** The fields to remove with it. */
  fields: (keyof BookingFilter)[];
}

function periodText({ timeBegin, timeEnd }: BookingFilter): string | undefined {
  if (timeEnd === undefined) return timeBegin === undefined ? undefined : `ab ${formatDateTime(timeBegin)}`;
  return timeBegin === undefined ? `bis ${formatDateTime(timeEnd)}` : formatPeriod({ timeBegin, timeEnd });
}

const either = (value: boolean | undefined, yes: string, no: string): string | undefined =>
  value === undefined ? undefined : value ? yes : no;

function describeHours({ startTime, endTime }: BookingFilter): string | undefined {
  if (!endTime) return startTime && `ab ${startTime}`;
  return startTime ? `${startTime}–${endTime}` : `bis ${endTime}`;
}

/** The number stands in until the name is there, and for a clerk who may not read customers. */
export function useCustomerName(id: string | undefined): string | undefined {
  const params = { tenantId: useTenantId(), id: id ?? '' };
  const { data } = useApi('GET /api/{tenantId}/customers/{id}', { params }, { enabled: Boolean(id) });
  return data ? bookerNameOf(data) : id;
}

/** The filter in words, for its chips, the export dialog and the head of a printed list. */
export function useFilterLabels(filter: BookingFilter): FilterLabel[] {
  const params = { tenantId: useTenantId() };
  const bookables = useApi('GET /api/{tenantId}/bookables', { params }, { enabled: Boolean(filter.bookable) }).data;
  const groups = useApi('GET /api/{tenantId}/user-groups', { params }, { enabled: Boolean(filter.userGroup) }).data;
  const feeGroups = useFeeGroups(Boolean(filter.feeGroup));
  const customerName = useCustomerName(filter.customerId);
  const columns = useActiveWorkflow()?.states;
  const nameColumn = (id: string): string =>
    fixedColumnNames[id] ?? columns?.find((state) => state.id === id)?.name ?? '…';
  const states: Record<string, string> = stateLabels;

  const parts: [string, string | string[] | undefined, ...FilterLabel['fields']][] = [
    ['Suche', filter.search, 'search'],
    ['Status', filter.status?.map((state) => states[state] ?? state), 'status'],
    ['Zahlung', either(filter.isPayed, 'bezahlt', 'ausstehend'), 'isPayed'],
    ['Zeitraum', periodText(filter), 'timeBegin', 'timeEnd'],
    ['Wochentag', filter.weekdays && formatWeekdays(filter.weekdays), 'weekdays'],
    ['Uhrzeit', describeHours(filter), 'startTime', 'endTime'],
    ['Objekt', filter.bookable?.map((id) => bookables?.find((offer) => offer.id === id)?.title ?? '…'), 'bookable'],
    ['Typ', filter.bookableType?.map((type) => bookableTypeLabels[type]), 'bookableType'],
    ['Benutzer', filter.users, 'users'],
    ['Gruppe', filter.userGroup?.map((id) => groups?.find((group) => group.id === id)?.name ?? '…'), 'userGroup'],
    ['Kunde', customerName, 'customerId'],
    ['Tarifgruppe', filter.feeGroup?.map((id) => feeGroups.find((group) => group.id === id)?.name ?? '…'), 'feeGroup'],
    ['Optionen', either(filter.isOption, 'nur diese', 'ohne'), 'isOption'],
    ['Wiederkehrende Buchung', filter.recurringBookingId, 'recurringBookingId'],
    ['Veranstaltung', filter.eventId && 'eine ausgewählt', 'eventId'],
    ['Spalte', filter.workflowColumn?.map(nameColumn), 'workflowColumn'],
    ['Tags', filter.tags, 'tags'],
    ...offerFlags.map((flag): [string, string | undefined, typeof flag] => [
      offerFlagLabels[flag],
      either(filter[flag], 'ja', 'nein'),
      flag,
    ]),
  ];
  return parts.flatMap(([label, value, ...fields]) =>
    value ? { text: `${label}: ${[value].flat().join(', ')}`, fields } : [],
  );
}
