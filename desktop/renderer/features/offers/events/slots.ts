import type { StaffEvent } from '#common/api/offers/events.ts';
import type { Action } from '#desktop/renderer/app/actions.ts';
import type { Rights } from '#desktop/renderer/app/session.ts';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

/** They stand before the list of attendees in an event's menu. */
export const eventActions = createSlot<(event: StaffEvent, rights: Rights) => Action | false>();
