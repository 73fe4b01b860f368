import { pick } from 'es-toolkit';
import type { Catalogue } from '#backend/offers/bookables/catalogue.ts';
import { PublicStatus, type MyBooking } from '#common/api/booking/self-service.ts';
import type { BookingWithOption } from '../held-options.ts';
import { presentOwnBooking } from '../presenter.ts';
import { cancellationDeadlineOf, checksumOf, isCancellableByBooker } from './rules.ts';

export const presentMyBooking = (catalogue: Catalogue, booking: BookingWithOption): MyBooking => ({
  ...presentOwnBooking(booking),
  checksum: checksumOf(booking),
  isCancellable: isCancellableByBooker(catalogue, booking),
  cancellableUntil: cancellationDeadlineOf(catalogue, booking),
});

const PUBLIC_FIELDS = Object.keys(PublicStatus.properties) as (keyof PublicStatus)[];

export const presentPublicStatus = (catalogue: Catalogue, booking: BookingWithOption): PublicStatus =>
  pick(presentMyBooking(catalogue, booking), PUBLIC_FIELDS);
