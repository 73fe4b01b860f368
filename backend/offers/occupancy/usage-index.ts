import type { Usage } from '#common/domain/capacity.ts';
import type { Interval } from '#common/domain/intervals.ts';
import { SHORT_MS } from './tables.ts';

const slotOf = (instant: number): number => Math.floor(instant / SHORT_MS);

/** Finds the usages near a period without a pass over all, so that judging thousands of bookings stays linear. */
export class UsageIndex {
  readonly #long: Usage[] = [];
  readonly #shortByStart = new Map<number, Usage[]>();

  constructor(usages: readonly Usage[] = []) {
    this.add(usages);
  }

  add(usages: readonly Usage[]): void {
    for (const usage of usages) {
      if (usage.timeEnd - usage.timeBegin > SHORT_MS) {
        this.#long.push(usage);
        continue;
      }
      const slot = slotOf(usage.timeBegin);
      if (!this.#shortByStart.get(slot)?.push(usage)) this.#shortByStart.set(slot, [usage]);
    }
  }

  /** All that overlap the period, and some that do not. */
  near({ timeBegin, timeEnd }: Interval): Usage[] {
    const first = slotOf(timeBegin) - 1;
    const count = slotOf(timeEnd) - first + 1;
    const slots =
      count > this.#shortByStart.size
        ? [...this.#shortByStart.keys()]
        : Array.from({ length: count }, (_, step) => first + step);
    return this.#long.concat(...slots.map((slot) => this.#shortByStart.get(slot) ?? []));
  }
}
