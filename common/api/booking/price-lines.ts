/** What a booking says of its fees. */

import type { Static } from 'typebox';
import * as Type from 'typebox';
import { CancellationFee, FeeComponent } from '../offers/fees.ts';
import { euros, flag, id, nullable, percent } from '../schema.ts';

/** A line on the invoice: a component of a fee schedule, an item at its own price, or what staff have added. */
export const BookingPriceLine = Type.Object({
  id: Type.String({ description: 'Names it within its booking' }),
  bookableId: id('Buchungsobjekt'),
  name: Type.String(),
  totalEur: euros('Summe', { description: 'Gross, after any discount' }),
  discountEur: euros('Rabatt'),
  taxRate: percent('MwSt.'),
  isDeposit: flag('Kaution', { description: 'It is not in `priceEur`' }),
  rates: Type.Array(
    Type.Object({
      description: Type.String({ description: 'Such as `Einwohner, ab 18:00 Uhr: 14,00 € je Std.`' }),
      quantity: Type.String({ description: 'Such as `1,5 Std.`; empty for a price for the whole booking' }),
      eur: euros('Betrag', { description: 'As the rate states it: before any discount, and net where the rate is' }),
    }),
    { description: 'The rates of the schedule that priced it' },
  ),
  byHand: nullable(
    Type.Object({
      listedEur: nullable(euros('Regulärer Betrag'), { description: 'Null for a line that staff added' }),
      reason: Type.String({ description: 'Empty for the booker' }),
    }),
  ),
});
export type BookingPriceLine = Static<typeof BookingPriceLine>;

/** What is billed after the use, once its quantity is known. */
const BookingReading = Type.Object({
  id: Type.String({ description: 'Names it within its booking' }),
  bookableId: id('Buchungsobjekt'),
  ...Type.Pick(FeeComponent, ['name', 'readingUnit']).properties,
  description: Type.String({ description: 'Such as `0,45 € je kWh`' }),
});

/** The fields that the booker sees too. */
export const bookingFeeFields = {
  priceLines: Type.Array(BookingPriceLine, { description: 'Without the deposits they add up to `priceEur`' }),
  depositEur: euros('Kaution'),
  readings: Type.Array(BookingReading),
  feeGroupName: Type.String({ description: 'The fee group that it was priced for, or empty' }),
  isFeeGroupClaimed: flag('Tarifgruppe selbst angegeben', { description: 'Such a booking waits for release' }),
  cancellationFees: Type.Array(Type.Object({ ...CancellationFee.properties, eur: euros('Stornogebühr') }), {
    description: 'The scale that it was made with, the earliest first',
  }),
  feeIfCancelledEur: euros('Stornogebühr heute', { description: 'What its booker would pay for cancelling it now' }),
  cancellationFeeEur: euros('Stornogebühr', { description: 'What was charged for its cancellation' }),
};

export const ownFeeGroupId = nullable(id('Tarifgruppe'), { description: "Its own; null follows the customer's" });

export const claimedFeeGroupId = nullable(id('Tarifgruppe'), {
  description: 'A group that the office lets visitors claim; such a booking waits for release',
});

export const expectedFeeEur = Type.Optional(
  euros('Angezeigte Stornogebühr', {
    description: 'The fee that was shown; a cancellation at a higher one is refused',
  }),
);
