import type { Feature } from '#desktop/renderer/app/feature.ts';
import { tenantSections } from '#desktop/renderer/features/people/tenants/slots.ts';
import { bookingSections, bookingViews, editorSections } from '../bookings/slots.ts';

export const workflow: Feature = {
  parts: [
    bookingViews.fill(async () => (await import('./view.ts')).kanbanView, 30),
    bookingSections.fill(async () => (await import('./booking-sections.tsx')).WorkflowSection, 80),
    editorSections.fill(async () => (await import('./booking-sections.tsx')).WorkflowPicker, 80),
    tenantSections.fill(async () => (await import('./settings-section.tsx')).workflowSection, 120),
  ],
};
