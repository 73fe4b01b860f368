/** How a feature adds to the screen of one that comes before it, and that must not import it. */

import { noop } from 'es-toolkit';
import { use, type ComponentType, type ReactNode } from 'react';

/** A part with its place among the others, in tens. */
export type Placed<Part> = [order: number, part: Part];

/** An entry of a `Feature`'s `parts`. Calling it puts the part into its slot. */
export type Contribution = () => void;

export interface Slot<Part> {
  /** The part's code is run when the slot is first needed. */
  fill: (load: () => Promise<Part>, order?: number) => Contribution;
  load: () => Promise<Placed<Part>[]>;
}

export function createSlot<Part>(): Slot<Part> {
  const loaders: (() => Promise<Placed<Part>>)[] = [];
  let loading: Promise<Placed<Part>[]> | undefined;

  function loadAll(): Promise<Placed<Part>[]> {
    const promise = Promise.all(loaders.map((load) => load()));
    // React reads a promise that carries its value without suspending. A failure reaches it through the promise itself.
    promise.then((value) => Object.assign(promise, { status: 'fulfilled', value }), noop);
    return promise;
  }

  return {
    fill:
      (load, order = 0) =>
      () =>
        loaders.push(async () => [order, await load()]),
    load: () => (loading ??= loadAll()),
  };
}

/** The slot's parts in their order, among the owner's own. It suspends unless the screen names the slot in its `slots`. */
export const useSlot = <Part,>(slot: Slot<Part>, own: Placed<Part>[] = []): Part[] =>
  [...own, ...use(slot.load())].toSorted(([a], [b]) => a - b).map(([, part]) => part);

interface PartsProps<Props> {
  slot: Slot<ComponentType<Props>>;
  own?: Placed<ComponentType<Props>>[];
  props: Props;
}

/** Draws a slot whose parts are components. */
export function Parts<Props extends object>({ slot, own, props }: PartsProps<Props>): ReactNode {
  return useSlot(slot, own).map((Part, index) => <Part key={index} {...props} />);
}
