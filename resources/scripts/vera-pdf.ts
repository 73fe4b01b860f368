import { join } from 'node:path';
import { cacheFolder, capture, findPrograms, isProgram } from '#backend/cli/programs.ts';

const prefix = join(cacheFolder, 'verapdf-1.31');

/** The PDF/A validator on the PATH, else conda-forge's with its own Java. Null where there is no micromamba to install that. */
export async function provideVeraPdf(): Promise<{ program: string; env: NodeJS.ProcessEnv } | null> {
  const [own] = findPrograms('verapdf');
  if (own) return { program: own, env: process.env };

  const program = join(prefix, 'bin', 'verapdf');
  if (!isProgram(program)) {
    const [micromamba] = findPrograms('micromamba');
    if (!micromamba) return null;
    await capture(micromamba, ['create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', 'verapdf=1.31']);
  }
  // Over so short a run, the optimising compiler costs more than it saves.
  const env = { ...process.env, JAVA_HOME: join(prefix, 'lib', 'jvm'), JAVA_OPTS: '-XX:TieredStopAtLevel=1' };
  return { program, env };
}
