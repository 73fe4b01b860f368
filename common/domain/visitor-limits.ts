/** How much a visitor can take in one order, unless the office has set something else. */
export const usualLimits = { maxBookingAdvanceInMonths: 24, maxBookingDays: 14, maxTicketsPerOrder: 10 };

export type VisitorLimits = typeof usualLimits;

export const findVisitorLimits = (
  settings: Partial<Record<keyof VisitorLimits, number | null>> = {},
): VisitorLimits => ({
  maxBookingAdvanceInMonths: settings.maxBookingAdvanceInMonths || usualLimits.maxBookingAdvanceInMonths,
  maxBookingDays: settings.maxBookingDays ?? usualLimits.maxBookingDays,
  maxTicketsPerOrder: settings.maxTicketsPerOrder ?? usualLimits.maxTicketsPerOrder,
});
