import type { Bookable, BookableFields, BookableType, PriceCategory } from '../api/offers/bookables.ts';

export const bookableTypeLabels: Record<BookableType, string> = {
  'event-location': 'Veranstaltungsort',
  room: 'Raum',
  resource: 'Ressource',
  ticket: 'Ticket',
};

export const priceTypeLabels: Record<BookableFields['priceType'], string> = {
  'per-item': 'Pro Stück',
  'per-hour': 'Pro Stunde',
  'per-day': 'Pro Tag',
  'per-square-meter': 'Pro m²',
};

export const isPlace = ({ type }: { type: BookableType }): boolean => type === 'room' || type === 'event-location';

/** A price that holds for any amount or duration. */
export const plainPrice = (priceEur: number): PriceCategory => ({
  priceEur,
  priceValueAddedTax: null,
  interval: { start: null, end: null },
  fixedPrice: false,
});

/** It was for named users or groups only, and the last of them has been deleted. */
export const isOpenToNobody = (bookable: Bookable): boolean =>
  bookable.isRestricted && bookable.permittedUsers.length + bookable.permittedUserGroups.length === 0;

/** What a new bookable starts with, in the form and for every field that a save leaves out. */
export const newBookable = (type: BookableType): BookableFields => ({
  type,
  title: '',
  description: '',
  location: '',
  imgUrl: '',
  coordinates: null,
  tags: [],
  flags: [],
  bookingNotes: '',
  eventId: null,
  priceType: 'per-item',
  priceValueAddedTax: 0,
  taxRateChange: null,
  taxExemptionText: '',
  zeroRateKind: null,
  priceIsGross: false,
  chargeStartedUnits: false,
  priceCategories: [],
  depositEur: 0,
  amount: 1,
  isPublic: false,
  isBookable: true,
  autoCommitBooking: false,
  allowRecurringBooking: false,
  cancellationDeadlineHours: null,
  isScheduleRelated: false,
  minBookingDuration: null,
  maxBookingDuration: null,
  isTimePeriodRelated: false,
  timePeriods: [],
  isLongRange: false,
  longRangeOptions: null,
  isOpeningHoursRelated: false,
  openingHours: [],
  isSpecialOpeningHoursRelated: false,
  specialOpeningHours: [],
  isClosedOnPublicHolidays: false,
  isClosedInHolidayPeriods: false,
  bufferBeforeMinutes: null,
  bufferAfterMinutes: null,
  relatedBookableIds: [],
  checkoutBookableIds: [],
  attachments: [],
  requiredFields: [],
  permittedUsers: [],
  permittedUserGroups: [],
  freeBookingUsers: [],
  freeBookingUserGroups: [],
  hallUnits: null,
  budgetAccount: '',
  costCentre: '',
  lockerDetails: { active: false, units: [] },
});
