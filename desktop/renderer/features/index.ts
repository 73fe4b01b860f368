import type { Feature } from '../app/feature.ts';
import { bookings } from './bookings/feature.ts';

/** Every feature of the admin app. */
export const features: Feature[] = [bookings];

export const screens = features.flatMap((feature) => feature.screens ?? []);
