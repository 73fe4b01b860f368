import type { Feature } from '#desktop/renderer/app/feature.ts';
import { customerNotices, customerSections } from '#desktop/renderer/features/people/customers/slots.ts';

export const clubs: Feature = {
  parts: [
    customerSections.fill(async () => (await import('./members-section.tsx')).MembersSection, 5),
    customerNotices.fill(async () => (await import('./requests.tsx')).ClubRequests),
  ],
};
