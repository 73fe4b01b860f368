import { day } from './api.ts';

const BANK = {
  id: 'invoice',
  active: true,
  iban: 'DE89 3704 0044 0532 0130 00',
  accountHolder: 'Stadtkasse Müllheim',
  daysUntilPaymentDue: 10,
};

/** The settings of a tenant that takes payment by invoice. */
export const invoicing = { applications: [BANK], taxNumber: '201/123/45678' };

/** 10 € net an hour, so the usual two hours cost 23,80 €. Any number of bookings fit at once. */
export const pricedHall = {
  priceType: 'per-hour',
  priceCategories: [{ priceEur: 10 }],
  priceValueAddedTax: 19,
  autoCommitBooking: true,
  allowRecurringBooking: true,
  amount: null,
  budgetAccount: '4240.4321',
};

/** An invoice above 250 € needs one. */
export const postalAddress = { street: 'Lindenweg 3', zipCode: '01234', location: 'Musterstadt' };

export const weekly = (weeks: number) => ({
  recurringBooking: { repeatUnit: 'week', repeatUntil: day(7 * (weeks - 1)) },
});
