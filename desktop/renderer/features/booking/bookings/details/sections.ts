import type { ComponentType } from 'react';
import type { Booking } from '#common/api/booking/bookings.ts';
import { LockersSection } from '../../lockers/lockers-section.tsx';
import { OnlinePaymentsSection } from '../../online-payments/online-payments-section.tsx';
import { SeriesSection } from '../../series/series-section.tsx';
import { WorkflowSection } from '../../workflow/booking-sections.tsx';
import { AttachmentsSection } from './attachments-section.tsx';
import { ContactSection } from './contact-section.tsx';
import { DocumentsSection } from './documents-section.tsx';
import { HistorySection } from './history-section.tsx';
import { ItemsSection } from './items-section.tsx';
import { MailsSection } from './mails-section.tsx';
import { PaymentsSection } from './payments-section.tsx';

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
