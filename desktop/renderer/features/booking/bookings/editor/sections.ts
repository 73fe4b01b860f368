import type { ComponentType } from 'react';
import { RecurrenceSection } from '../../series/recurrence-section.tsx';
import { WorkflowPicker } from '../../workflow/booking-sections.tsx';
import { ContactSection } from './contact-section.tsx';
import { ItemsSection } from './items-section.tsx';
import { PriceChoice, PriceSection } from './price-section.tsx';
import type { EditorSectionProps } from './section-props.ts';
import { StateSection } from './state-section.tsx';
import { TimeSection } from './time-section.tsx';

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
