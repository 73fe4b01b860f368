import type { Feature } from '#desktop/renderer/app/feature.ts';
import { bookingSections, editorSections } from '../bookings/slots.ts';

export const answers: Feature = {
  parts: [
    bookingSections.fill(async () => (await import('./answers-section.tsx')).AnswersSection, 15),
    editorSections.fill(async () => (await import('./answer-fields.tsx')).AnswerFields, 55),
  ],
};
