import { Argument, program } from 'commander';
import { build, partNames, type PartName } from '../build.ts';

await program
  .name('npm run build --')
  .description('Builds what is stale into dist/.')
  .addArgument(new Argument('[parts...]').choices(partNames).default(partNames))
  .action((names: PartName[]) => build(names).catch((error: Error) => program.error(error.message)))
  .parseAsync();
