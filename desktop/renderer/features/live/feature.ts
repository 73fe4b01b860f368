import type { Feature } from '../../app/feature.ts';
import { LiveUpdates } from './live-updates.tsx';

export const live: Feature = { Background: LiveUpdates };
