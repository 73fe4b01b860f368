import { tenantTable, type Json } from '#backend/platform/db/table.ts';
import type { CaretakerMail } from '#common/api/office/caretaker.ts';

export interface CaretakerMailRow extends Pick<CaretakerMail, 'id' | 'mail' | 'span' | 'sendTime' | 'version'> {
  pk: number;
  tenantId: string;
  bookableIds: Json<string[]>;
  /** Null while it is paused. */
  nextAt: number | null;
}

export const caretakerMailsTable = tenantTable<CaretakerMailRow>('caretaker_mails');
