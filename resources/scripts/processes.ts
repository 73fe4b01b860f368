import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '#backend/platform/package-info.ts';

export type Command = [program: string, ...args: string[]];

/** A command of an installed package, started without a shell so that it works alike on every platform. */
export function tool(name: string, ...args: string[]): Command {
  const folder = join(packageRoot, 'node_modules', name === 'tsc' ? 'typescript' : name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as {
    bin: string | Record<string, string>;
  };
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : (bin[name] ?? '')), ...args];
}

export function launch([program, ...args]: Command, options: SpawnOptions = {}): ChildProcess {
  return spawn(program, args, {
    cwd: packageRoot,
    stdio: 'inherit',
    ...options,
    env: { ...process.env, ...options.env },
  });
}

/** Waits for a process to end, and tells whether it ended well. */
export function ended(child: ChildProcess): Promise<boolean> {
  if (child.exitCode !== null || child.signalCode !== null) return Promise.resolve(child.exitCode === 0);
  return new Promise((resolve) => {
    child.once('exit', (code) => resolve(code === 0));
    child.once('error', (error) => {
      console.error(error.message);
      resolve(false);
    });
  });
}

export function succeeds(command: Command, options?: SpawnOptions): Promise<boolean> {
  return ended(launch(command, options));
}
