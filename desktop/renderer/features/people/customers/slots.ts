/** Where later features add to the screen of customers. */

import type { ComponentType } from 'react';
import type { Customer } from '#common/api/people/customers.ts';
import type { Action } from '#desktop/renderer/app/actions.ts';
import type { Rights } from '#desktop/renderer/app/session.ts';
import { createSlot } from '#desktop/renderer/app/slots.tsx';

/** Each draws a `DetailsSection` with which the page starts, or nothing. */
export const customerOpenings = createSlot<ComponentType<{ customer: Customer }>>();

/** Each draws a `DetailsSection` between the address and the history, or nothing. */
export const customerSections = createSlot<ComponentType<{ customer: Customer }>>();

/** They follow "Bearbeiten" in a customer's menu. */
export const customerActions = createSlot<(customer: Customer, rights: Rights) => Action | false>();

/** Each draws a line above the table, or nothing. */
export const customerNotices = createSlot<ComponentType>();
