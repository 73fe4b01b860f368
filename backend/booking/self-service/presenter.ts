import { pick } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { PublicStatus, type MyBooking } from '#common/api/booking/self-service.ts';
import { presentOwnBooking } from '../presenter.ts';
import type { BookingRecord } from '../records/record.ts';
import { cancellationDeadlineOf, isCancellableByBooker } from './rules.ts';

export const presentMyBooking = (catalogue: Catalogue, booking: BookingRecord): MyBooking => ({
  ...presentOwnBooking(booking),
  isCancellable: isCancellableByBooker(catalogue, booking),
  cancellableUntil: cancellationDeadlineOf(catalogue, booking),
});

const PUBLIC_FIELDS = Object.keys(PublicStatus.properties) as (keyof PublicStatus)[];

export const presentPublicStatus = (catalogue: Catalogue, booking: BookingRecord): PublicStatus =>
  pick(presentMyBooking(catalogue, booking), PUBLIC_FIELDS);
