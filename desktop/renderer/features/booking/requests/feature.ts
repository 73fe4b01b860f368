import type { Feature } from '#desktop/renderer/app/feature.ts';
import { OpenRequests } from './open-requests.tsx';

export const requests: Feature = { Background: OpenRequests };
