import * as Type from 'typebox';
import { version } from '../schema.ts';

export const Dependents = Type.Array(Type.String(), {
  description: 'A German sentence for each thing that is affected',
});

/** The query of a deletion that must not take a colleague's newer save with it. */
export const SeenVersion = Type.Object({ version: Type.Optional(version) });
