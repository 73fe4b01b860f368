import type { ComponentType } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { DocumentsSection } from '#desktop/renderer/features/accounting/documents/documents-section.tsx';
import { PaymentsSection } from '#desktop/renderer/features/accounting/open-items/payments-section.tsx';
import { LockersSection } from '../../lockers/lockers-section.tsx';
import { OnlinePaymentsSection } from '../../online-payments/online-payments-section.tsx';
import { SeriesSection } from '../../series/series-section.tsx';
import { WorkflowSection } from '../../workflow/booking-sections.tsx';
import { AttachmentsSection } from './attachments-section.tsx';
import { ContactSection } from './contact-section.tsx';
import { HistorySection } from './history-section.tsx';
import { ItemsSection } from './items-section.tsx';
import { MailsSection } from './mails-section.tsx';

/** The parts of a booking's details, from top to bottom. Each draws a `DetailsSection`, or nothing. */
export const detailsSections: ComponentType<{ booking: Booking }>[] = [
  ContactSection,
  ItemsSection,
  PaymentsSection,
  OnlinePaymentsSection,
  DocumentsSection,
  LockersSection,
  SeriesSection,
  WorkflowSection,
  AttachmentsSection,
  MailsSection,
  HistorySection,
];
