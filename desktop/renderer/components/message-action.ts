import type { Audience } from '#common/api/office/messages.ts';
import { NO_RIGHT, type Action } from '../app/actions.ts';
import { openSlotDialog, type DialogSlot } from '../app/dialogs.tsx';
import type { Rights } from '../app/session.ts';
import { createSlot } from '../app/slots.tsx';

export const messageDialog: DialogSlot<{ audience: Audience }> = createSlot();

/** Writes to some bookings, series or customers. With none of these, the dialog asks for rooms and a period. */
export const offerMessage = (audience: Audience, { may }: Rights): Action => ({
  label: 'Nachricht schreiben',
  icon: 'envelope',
  disabled: !may('manageBookings', 'update') && NO_RIGHT,
  run: () => openSlotDialog(messageDialog, { audience }),
});
