import type { ComponentType } from 'react';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

export interface BankDetailsProps {
  customer: { id: string; name: string; company: string };
}

/** An account's view "Bankverbindung". A cashier may lack the right to open the customer, where it stands too. */
export const bankDetails = createSlot<ComponentType<BankDetailsProps>>();
