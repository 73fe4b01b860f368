import type { ComponentType } from 'react';
import type { Bookable } from '#common/api/bookables.ts';
import type { Booking } from '#common/api/bookings.ts';
import { RecurrenceSection } from '../../series/recurrence-section.tsx';
import { WorkflowPicker } from '../../workflow/booking-sections.tsx';
import { ContactSection } from './contact-section.tsx';
import { ItemsSection } from './items-section.tsx';
import { PriceChoice, PriceSection } from './price-section.tsx';
import { StateSection } from './state-section.tsx';
import { TimeSection } from './time-section.tsx';
import type { Quote } from './use-quote.ts';

/** The form itself, whose values are a `BookingInput`, is reached with the kit's fields and `useFormContext`. */
export interface EditorSectionProps {
  /** Undefined while a booking is being created. */
  stored: Booking | undefined;
  /** All of the tenant's. */
  bookables: Bookable[];
  quote: Quote;
}

/** The parts of the booking form, from top to bottom. */
export const editorSections: ComponentType<EditorSectionProps>[] = [
  ItemsSection,
  TimeSection,
  RecurrenceSection,
  PriceChoice,
  ContactSection,
  PriceSection,
  StateSection,
  WorkflowPicker,
];
