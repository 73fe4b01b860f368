import type { IconName } from '@blueprintjs/core';
import type { ComponentType } from 'react';
import type { BookingFilter } from '#common/api/bookings.ts';
import { ListView } from './list-view.tsx';

export interface BookingViewProps {
  /** The search and the filters, which all views share. */
  filter: BookingFilter;
  /** The booking whose details are open beside the view. */
  selectedId: string | undefined;
  onSelect: (id: string | undefined) => void;
}

export interface BookingView {
  /** Its name in the URL's `view`. */
  id: string;
  label: string;
  icon: IconName;
  /** It fills its parent, and may be `lazy`. What else it wants to remember goes into its own `useUrlState`. */
  View: ComponentType<BookingViewProps>;
}

export const listView: BookingView = { id: 'list', label: 'Liste', icon: 'th', View: ListView };

/** The views of the bookings screen that this tenant has. */
export function useBookingViews(): BookingView[] {
  return [listView];
}
