import {
  documentsSection,
  invoiceSection,
} from '#desktop/renderer/features/accounting/documents/settings-sections.tsx';
import { workflowSection } from '#desktop/renderer/features/booking/workflow/settings-section.tsx';
import { retentionSection } from '#desktop/renderer/features/office/privacy/retention-section.tsx';
import { bookingSection } from './booking.tsx';
import { eventsSection } from './events.tsx';
import { generalSection } from './general.tsx';
import { lockersSection } from './lockers.tsx';
import { mailSection } from './mail.tsx';
import { onSiteSection } from './on-site.tsx';
import { onlinePaymentSection } from './online-payment.tsx';
import type { TenantSection } from './section.ts';
import { webSection } from './web.tsx';

export const tenantSections: TenantSection[] = [
  generalSection,
  webSection,
  mailSection,
  documentsSection,
  invoiceSection,
  onlinePaymentSection,
  onSiteSection,
  lockersSection,
  bookingSection,
  eventsSection,
  retentionSection,
  workflowSection,
];
