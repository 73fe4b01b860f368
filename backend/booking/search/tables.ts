import { tenantTable } from '#backend/platform/db/table.ts';

/** One folded word of one booking. The primary key is the search index. */
export interface BookingWordRow {
  tenantId: string;
  word: string;
  bookingPk: number;
}

export const bookingWordsTable = tenantTable<BookingWordRow>('booking_words');
