/** Solves one round and ends. HiGHS blocks its thread and never gives memory back, so it has a process of its own. */

import loadHighs from 'highs';
import { searchPlans, type SolverTask } from './search.ts';

async function solve(task: SolverTask): Promise<void> {
  for (const report of searchPlans(await loadHighs(), task)) {
    // Waiting lets the message out before the next step blocks the thread.
    const error = await new Promise((resolve) => process.send?.(report, resolve));
    if (error) process.exit(1);
  }
  process.disconnect();
}

process.once('message', (task: SolverTask) => void solve(task));
