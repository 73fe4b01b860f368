import type { Feature } from '#desktop/renderer/app/feature.ts';
import { LiveUpdates, startFollowing } from './live-updates.tsx';

export const live: Feature = { Background: LiveUpdates, prepare: startFollowing };
