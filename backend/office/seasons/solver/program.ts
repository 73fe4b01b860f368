/** One goal as an integer program for HiGHS: the best value in it, with no earlier goal worse than in a given plan. */

import { range, sumBy } from 'es-toolkit';
import type { Highs, ModelData } from 'highs';
import { placeGoals } from '#common/domain/season-goals.ts';
import { Allocation, compareScores } from './allocation.ts';
import { countsIn, type Choice } from './model.ts';

type Entry = [column: number, value: number];

interface Program {
  /** The first columns. */
  choices: Choice[];
  /** Each column's value in the given plan. */
  start: number[];
  /** Each adds up to `most` at most. */
  rows: { entries: Entry[]; most: number }[];
  objective: Entry[];
}

function buildProgram(plan: Allocation, goal: number): Program {
  const { model } = plan;
  const demands = model.demands.filter((demand) => countsIn(goal, demand) && demand.choices.length > 0);
  const gapGoal = placeGoals(model.rankCount).gaps;
  const choices = demands.flatMap((demand) => demand.choices);
  const columns = new Map(choices.map((choice, column) => [choice, column]));
  const start = choices.map((choice) => Number(plan.has(choice)));
  const addColumn = (isSet: boolean): number => start.push(Number(isSet)) - 1;
  const rows: Program['rows'] = [];

  function addRow(most: number, terms: readonly { choice: Choice; weight?: number }[], ...entries: Entry[]): void {
    for (const { choice, weight = 1 } of terms) {
      const column = columns.get(choice);
      if (column !== undefined) entries.push([column, weight]);
    }
    if (sumBy(entries, ([, value]) => Math.max(0, value)) > most) rows.push({ entries, most });
  }

  for (const { most, terms } of model.limits) addRow(most, terms);

  const sums = range(goal + 1).map(() => new Map<number, number>());
  const addToGoal = (at: number, column: number, value: number): unknown =>
    sums[at]?.set(column, (sums[at].get(column) ?? 0) + value);
  for (const [{ gains, demand }, column] of columns) {
    for (const gain of gains) addToGoal(gain.goal, column, gain.value);
    if (!demand.hasPin && demand.missing === 1) addToGoal(2 * demand.rank, column, 1);
  }
  for (const demand of demands.filter(({ hasPin, missing }) => !hasPin && missing > 1)) {
    const served = addColumn(plan.countTimes(demand) > 0);
    const terms = demand.choices.map((choice) => ({ choice, weight: -1 }));
    addRow(0, terms, [served, 1]);
    addToGoal(2 * demand.rank, served, 1);
  }
  for (const edge of goal >= gapGoal ? model.edges : []) {
    for (const partner of edge.partners.filter(({ index }) => index > edge.index)) {
      const terms = [...edge.choices, ...partner.choices].map((choice) => ({ choice }));
      const gap = addColumn(terms.filter(({ choice }) => plan.has(choice)).length > 1);
      addRow(1, terms, [gap, -1]);
      addToGoal(gapGoal, gap, -1);
    }
  }
  for (const sum of sums.slice(0, goal).filter(({ size }) => size > 0)) {
    const entries = [...sum].map(([column, value]): Entry => [column, -value]);
    rows.push({ entries, most: sumBy(entries, ([column, value]) => value * (start[column] ?? 0)) });
  }
  return { choices, start, rows, objective: [...(sums[goal] ?? [])] };
}

function encodeProgram({ constants, infinity }: Highs, { start, rows, objective }: Program): ModelData {
  const size = { numCols: start.length, numRows: rows.length };
  const colCost = new Float64Array(size.numCols);
  for (const [column, value] of objective) colCost[column] = value;
  const entries = rows.flatMap((row) => row.entries);
  let offset = 0;
  return {
    ...size,
    sense: constants.objectiveSense.maximize,
    colCost,
    colLower: start.map(() => 0),
    colUpper: start.map(() => 1),
    integrality: start.map(() => constants.variableType.integer),
    rowLower: rows.map(() => -infinity),
    rowUpper: rows.map(({ most }) => most),
    matrix: {
      ...size,
      format: 'csr',
      starts: [0, ...rows.map((row) => (offset += row.entries.length))],
      indices: entries.map(([column]) => column),
      values: entries.map(([, value]) => value),
    },
  };
}

/** Every goal counts in whole numbers, so a plan within less than 1 of the bound is the best. */
const OPTIONS = { output_flag: false, mip_rel_gap: 0, mip_abs_gap: 0.99 };

/** Beyond this HiGHS would need gigabytes, and more time than any limit gives it. */
const MOST_CHOICES = 25_000;

export function solveGoal(
  highs: Highs,
  plan: Allocation,
  goal: number,
  until: number,
): { found: Allocation; isProven: boolean } {
  const program = buildProgram(plan, goal);
  if (program.objective.length === 0) return { found: plan, isProven: true };
  if (program.choices.length > MOST_CHOICES) return { found: plan, isProven: false };
  return highs.withModel(encodeProgram(highs, program), (solver) => {
    solver.options.set({ ...OPTIONS, time_limit: Math.max(0.01, (until - Date.now()) / 1000) });
    solver.setSolution({ colValue: program.start });
    const { modelStatus } = solver.run();
    const { colValue } = solver.getSolution();
    const chosen = program.choices.filter((_, column) => (colValue[column] ?? 0) > 0.5);
    const found = new Allocation(plan.model, chosen);
    return {
      found: compareScores(found.score, plan.score, goal + 1) > 0 ? found : plan,
      isProven: modelStatus === highs.constants.modelStatus.optimal,
    };
  });
}
