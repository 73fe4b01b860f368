/** Dialogs that any screen can open, and that stay when what opened them goes away. */

import { useLocation } from '@tanstack/react-router';
import { atom, getDefaultStore, useAtom } from 'jotai';
import { Suspense, useEffect, type ComponentType, type ReactNode } from 'react';
import { Parts, type Slot } from './slots.tsx';

type Draw = (onClose: () => void) => ReactNode;

/** The place for a dialog that a later feature draws. */
export type DialogSlot<Props> = Slot<ComponentType<Props & { onClose: () => void }>>;

/** Bottom first. A booking's details can open the editor, and the editor the booking that is in its way. */
const stackAtom = atom<{ key: number; draw: Draw }[]>([]);
let lastKey = 0;

/** What it draws may be `lazy`. */
export const openDialog = (draw: Draw): void =>
  getDefaultStore().set(stackAtom, (stack) => [...stack, { key: ++lastKey, draw }]);

export const openSlotDialog = <Props extends object>(slot: DialogSlot<Props>, props: NoInfer<Props>): void =>
  openDialog((onClose) => <Parts slot={slot} props={{ ...props, onClose }} />);

export function Dialogs(): ReactNode {
  const [stack, setStack] = useAtom(stackAtom);
  // A link in a dialog leads to another screen, which the dialog must not cover.
  const path = useLocation({ select: ({ pathname }) => pathname });
  useEffect(() => () => setStack([]), [setStack, path]);
  return stack.map(({ key, draw }) => (
    <Suspense key={key}>{draw(() => setStack((open) => open.filter((other) => other.key !== key)))}</Suspense>
  ));
}
