import * as Type from 'typebox';
import { useUrlState } from '#desktop/renderer/kit.ts';

const ReturnQuery = Type.Object({
  redirectUrl: Type.String({ pattern: '^/admin(/(?!login|zweiter-faktor)|$|\\?)' }),
});

/** Where the user was headed before they had to sign in. */
export const useReturnAddress = (): string => useUrlState(ReturnQuery)[0].redirectUrl ?? '/admin';
