import type { BookingFilter } from '#common/api/booking/bookings.ts';

export interface BookingViewProps {
  /** The search and the filters, which all views share. */
  filter: BookingFilter;
  /** The booking whose details are open beside the view. */
  selectedId: string | undefined;
  onSelect: (id: string | undefined) => void;
}
