import { tool, type Command } from './processes.ts';

/** What the source must pass, apart from its tests. */
export const checks: Record<string, Command> = {
  format: tool('oxfmt', '--check'),
  types: tool('tsc'),
  'portal routes': tool('tsc', '--project', 'portal'),
  lint: tool('oxlint', '--type-aware'),
  'unused code': tool('knip', '--no-progress', '--treat-config-hints-as-errors'),
};
