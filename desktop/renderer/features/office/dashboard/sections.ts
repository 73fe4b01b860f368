import type { ComponentType } from 'react';
import { SetupChecklist } from '../setup/checklist.tsx';
import { BookingOverview } from './booking-overview.tsx';

/** The parts of the dashboard, from top to bottom. Anyone who is signed in sees it, also one who works in no tenant. */
export const dashboardSections: ComponentType[] = [SetupChecklist, BookingOverview];
