import { get, useWatch } from 'react-hook-form';
import * as Type from 'typebox';
import type { TObject } from 'typebox';
import { EventInput, type EventFields, type StaffEvent } from '#common/api/offers/events.ts';
import { flag } from '#common/api/schema.ts';
import { eventPeriodErrors } from '#common/domain/event-period.ts';
import { listAdmissions, newEvent } from '#common/domain/events.ts';
import type { FieldErrors } from '#common/errors.ts';
import { checkForm } from '#common/validation/form.ts';
import { schemaAt } from '#desktop/renderer/components/form/use-form.ts';
import { toast, useApiMutation, useTenantId } from '#desktop/renderer/kit.ts';
import { NO_COORDINATES } from '../bookables/coordinates-field.tsx';
import { openEventOnPortal } from './event-actions.ts';

export const EventForm = Type.Object({ ...EventInput.properties, withTickets: flag('Tickets für das Portal anlegen') });

/** What the forms hold. A number, date or time that cannot be read is still the text that was typed. */
export type EventValues = EventFields &
  Partial<Pick<StaffEvent, 'id' | 'version' | 'tickets'>> & {
    withTickets: boolean;
    /** The simple form asks for no address of the place, so the wizard lets its events be saved without one. */
    needsLocationMail: boolean;
  };

/** Whether a price category has no ticket, so that a save could add one. */
export const lacksTickets = ({ attendees, tickets = [] }: Pick<EventValues, 'attendees' | 'tickets'>): boolean =>
  listAdmissions(attendees).some(({ id }) => !tickets.some(({ categoryId }) => categoryId === id));

export function valuesOf(stored?: StaffEvent): EventValues {
  const event = stored ?? newEvent();
  const hasChosenOtherwise = stored && (stored.attendees.needsRegistration || stored.ticketIds.length > 0);
  return {
    ...event,
    eventAddress: { ...event.eventAddress, coordinates: event.eventAddress.coordinates ?? NO_COORDINATES },
    needsLocationMail: !stored || stored.eventLocation.emailAddress !== '',
    withTickets: !hasChosenOtherwise || !lacksTickets(stored),
  };
}

export const useEventValues = (): EventValues => useWatch() as EventValues;

export const labelOf = (path: string): string => schemaAt(EventForm as TObject, path)?.title ?? path;

export const isBlank = (values: EventValues, path: string): boolean => String(get(values, path) ?? '').trim() === '';

export const CONTACT_FIELDS = [
  'eventOrganizer.contactPersonName',
  'eventOrganizer.contactPersonPhoneNumber',
  'eventOrganizer.contactPersonEmailAddress',
] as const;

const Times = Type.Pick(EventInput.properties.information, ['startDate', 'startTime', 'endDate', 'endTime']);

export function periodErrorsOf({ information }: EventValues): FieldErrors {
  const times = checkForm(Times, information).value;
  return times ? eventPeriodErrors(times) : {};
}

export function useSaveEvent(): (values: EventValues) => Promise<StaffEvent> {
  const params = { tenantId: useTenantId() };
  const saving = useApiMutation('PUT /api/{tenantId}/events', { failure: false });
  return async ({ withTickets, ...body }) => {
    const query = { withTickets: withTickets && body.attendees.needsRegistration };
    const saved = await saving.mutateAsync({ params, query, body });
    toast.show({
      type: 'success',
      title: body.id ? 'Veranstaltung gespeichert' : 'Veranstaltung erstellt',
      message: saved.isPublic ? undefined : 'Sie ist noch nicht öffentlich sichtbar.',
      action: { label: 'Im Portal ansehen', run: () => openEventOnPortal(saved) },
    });
    return saved;
  };
}
