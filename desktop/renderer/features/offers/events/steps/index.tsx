import type { ReactNode } from 'react';
import type { FieldErrors } from '#common/errors.ts';
import { AttachmentsField } from '#desktop/renderer/features/platform/files/attachments-field.tsx';
import { TextField } from '#desktop/renderer/kit.ts';
import { DescriptionFields, TimeFields } from '../fields.tsx';
import { CONTACT_FIELDS, isBlank, labelOf, periodErrorsOf, type EventValues } from '../form-values.ts';
import { AgendaStep } from './agenda.tsx';
import { AttendeesStep } from './attendees.tsx';
import { ImagesStep } from './images.tsx';
import { LocationStep } from './location.tsx';
import { OrganizerStep } from './organizer.tsx';

interface Step {
  /** Its name in the address. */
  slug: string;
  title: string;
  description?: string;
  /** The parts of the event that it edits. */
  parts: (keyof EventValues)[];
  content: ReactNode;
  check?: (values: EventValues) => FieldErrors;
}

const missing = (values: EventValues, paths: readonly string[]): FieldErrors =>
  Object.fromEntries(
    paths.filter((path) => isBlank(values, path)).map((path) => [path, `${labelOf(path)} muss ausgefüllt sein.`]),
  );

export const steps: Step[] = [
  {
    slug: 'information',
    title: 'Informationen',
    parts: ['information'],
    content: (
      <>
        <TextField name="information.name" />
        <TimeFields />
        <DescriptionFields />
      </>
    ),
    check: (values) => ({
      ...periodErrorsOf(values),
      ...missing(values, ['information.name', 'information.startDate', 'information.startTime']),
    }),
  },
  {
    slug: 'veranstaltungsort',
    title: 'Veranstaltungsort',
    parts: ['format', 'eventLocation', 'eventAddress'],
    content: <LocationStep />,
    check: (values) =>
      missing(values, ['eventLocation.name', ...(values.needsLocationMail ? ['eventLocation.emailAddress'] : [])]),
  },
  {
    slug: 'veranstalter',
    title: 'Veranstalter',
    parts: ['eventOrganizer', 'speakers'],
    content: <OrganizerStep />,
    check: (values) =>
      missing(values, ['eventOrganizer.name', ...(values.eventOrganizer.addContactPerson ? CONTACT_FIELDS : [])]),
  },
  {
    slug: 'teilnehmer',
    title: 'Teilnehmer',
    parts: ['attendees'],
    content: <AttendeesStep />,
    check(values) {
      const { needsRegistration, free, priceCategories } = values.attendees;
      const errors = missing(values, needsRegistration ? ['attendees.maxAttendees'] : []);
      if (!free && priceCategories.length === 0)
        errors['attendees.priceCategories'] = 'Bitte nennen Sie einen Preis, oder machen Sie die Teilnahme kostenfrei.';
      return errors;
    },
  },
  {
    slug: 'agenda',
    title: 'Agenda',
    description: 'Das Programm, Tag für Tag.',
    parts: ['schedules'],
    content: <AgendaStep />,
  },
  {
    slug: 'anhaenge',
    title: 'Anhänge',
    description: 'Etwa ein Programmheft, oder Teilnahmebedingungen, denen beim Buchen zugestimmt werden muss.',
    parts: ['attachments'],
    content: <AttachmentsField />,
  },
  {
    slug: 'bilder',
    title: 'Bilder',
    description: 'Die Galerie auf der Seite der Veranstaltung.',
    parts: ['images'],
    content: <ImagesStep />,
  },
];

/** The step that has this field, or -1. */
export const stepOfField = (path: string): number =>
  steps.findIndex(({ parts }) => parts.some((part) => part === path.split('.')[0]));
