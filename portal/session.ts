import { queryOptions, useQuery } from '@tanstack/react-query';
import type { Session } from '#common/api/people/auth.ts';
import { problemOf } from '#common/errors.ts';
import { api, queryClient } from '#portal/api.ts';
import { forgetVisit } from '#portal/storage.ts';

async function fetchSession(): Promise<Session | null> {
  try {
    return await api('GET /auth/me');
  } catch (error) {
    if (problemOf(error).status === 401) return null;
    throw error;
  }
}

export const sessionQuery = queryOptions({ queryKey: ['session'], queryFn: fetchSession });

/** Null for a guest; undefined until the server has answered. */
export function useSession(): Session | null | undefined {
  const { data, errorUpdateCount } = useQuery(sessionQuery);
  return data === undefined && errorUpdateCount > 0 ? null : data;
}

/** What is offered and what it costs depend on who asks, so everything loaded so far is dropped. */
export function changeSession(session: Session | null): void {
  if (!session) forgetVisit();
  // An answer that is still on its way would put the former session back.
  void queryClient.cancelQueries(sessionQuery);
  queryClient.setQueryData(sessionQuery.queryKey, session);
  void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session' });
}

/** For a request that the server would also take from a guest, without a word. */
export const hasSessionEnded = async (): Promise<boolean> =>
  Boolean(queryClient.getQueryData(sessionQuery.queryKey)) &&
  !(await queryClient.fetchQuery({ ...sessionQuery, staleTime: 0 }));
