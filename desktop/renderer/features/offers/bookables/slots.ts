import type { Bookable } from '#common/api/offers/bookables.ts';
import type { DialogSlot } from '#desktop/renderer/app/dialogs.tsx';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

export const roomCalendarsDialog: DialogSlot<{ bookable: Bookable }> = createSlot();
