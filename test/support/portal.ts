import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import type { OwnBooking } from '#common/api/booking/bookings.ts';
import type { Bookable, BookableInput } from '#common/api/offers/bookables.ts';
import type { TenantInput } from '#common/api/people/tenants.ts';
import type { Client } from '#common/client.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { addDays, addMonths, firstOfMonth, instantAt, localDateOf } from '#common/domain/time.ts';
import { expect } from './browser.ts';

export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true };

export const uniqueWord = () => `w${randomUUID().slice(0, 8)}`;

/** A day in the middle of next month: always in the future, never on a clock change, one tap away in the calendar. */
export const nextMonth = (day = 10) => addDays(addMonths(firstOfMonth(localDateOf(Date.now())), 1), day - 1);

export const hoursOn = (date: string, from: string, until: string) => ({
  timeBegin: instantAt(date, from),
  timeEnd: instantAt(date, until),
});

export const costs = (priceEur: number, fixedPrice = false) => ({
  priceCategories: [{ priceEur, fixedPrice, priceValueAddedTax: null, interval: { start: null, end: null } }],
});

export interface Office {
  tenantId: string;
  offer(fields?: Partial<BookableInput>): Promise<Bookable>;
  book(
    offer: Bookable,
    period?: Interval,
    fields?: { amount?: number; name?: string; mail?: string },
  ): Promise<OwnBooking>;
}

/** A tenant of the test's own. Its offers are a hall by the hour at 10 € net, unless told otherwise. */
export async function openOffice(api: Client, settings: Partial<TenantInput> = {}): Promise<Office> {
  const contact = { contactName: 'Ada Amt', location: 'Markt 1', mail: 'amt@musterstadt.example', phone: '0123 456' };
  const { id: tenantId } = await api('POST /api/tenants', {
    body: { id: uniqueWord(), name: 'Prüfamt', website: 'https://musterstadt.example', ...contact, ...settings },
  });
  const params = { tenantId };
  const hall = {
    type: 'room',
    title: 'Prüfhalle',
    isPublic: true,
    isBookable: true,
    isScheduleRelated: true,
    amount: 1,
    autoCommitBooking: false,
  } as const;
  const price = { priceType: 'per-hour', priceValueAddedTax: 19, priceIsGross: false, ...costs(10) } as const;
  return {
    tenantId,
    offer: (fields) => api('PUT /api/{tenantId}/bookables', { params, body: { ...hall, ...price, ...fields } }),
    book: ({ id }, period, { amount = 1, name = 'Rita Rivalin', mail = 'rita@verein.example' } = {}) =>
      api('POST /api/{tenantId}/checkout', {
        params,
        body: { bookableItems: [{ bookableId: id, amount }], ...period, name, mail },
      }),
  };
}

export const checkoutPath = ({ id, tenantId }: Bookable, period?: Interval) =>
  `/checkout?id=${id}&tenant=${tenantId}&amount=1${period ? `&timeBegin=${period.timeBegin}&timeEnd=${period.timeEnd}` : ''}`;

/** Turns the calendar to next month and taps a day in it. */
export async function pickDay(page: Page, date: string) {
  await page.getByRole('button', { name: 'Nächster Monat' }).click();
  await page.locator(`[data-date="${date}"][aria-disabled="false"]`).click();
}

export async function fillContact(page: Page, mail = 'erika@verein.example') {
  await page.getByLabel('Name', { exact: true }).fill('Erika Beispiel');
  await page.getByLabel('E-Mail', { exact: true }).fill(mail);
}

export const summaryOf = (page: Page) => page.getByRole('region', { name: 'Zusammenfassung' });

/** Presses the order button once the price is there, and answers the booking number. */
export async function order(page: Page, button = 'Zahlungspflichtig buchen') {
  await expect(summaryOf(page).locator('[aria-busy="false"] .total')).toBeVisible();
  await page.getByRole('button', { name: button }).click();
  return page.locator('.booking-number').innerText();
}

export async function expectNoSidewaysScrolling(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
