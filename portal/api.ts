import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { createClient, type ListPage } from '#common/client.ts';
import { problemOf } from '#common/errors.ts';
import { PAGE_SIZE } from './search-params.ts';

declare global {
  interface Window {
    /** What `head-start.ts` has asked for, by path. */
    earlyAnswers?: Map<string, Promise<Response>>;
  }
}

const earlyAnswers = (window.earlyAnswers ??= new Map<string, Promise<Response>>());

/** An early answer is used once, and not after a change such as signing in. */
const send: typeof fetch = (path, request) => {
  if (request?.method !== 'GET') earlyAnswers.clear();
  const early = earlyAnswers.get(path as string);
  earlyAnswers.delete(path as string);
  return early ?? fetch(path, request);
};

export const api = createClient({ send });

/** A refusal would only be repeated; a server that is restarting may answer a moment later. */
const shouldRetry = (failures: number, error: unknown): boolean => failures < 1 && problemOf(error).status >= 500;

/** The session may have ended, or a second factor become required, while the page was open. */
function onError(error: unknown): void {
  if (['auth.required', 'auth.secondFactorRequired'].includes(problemOf(error).code))
    void queryClient.invalidateQueries({ queryKey: ['session'] });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  defaultOptions: {
    // Offline, a request fails with a message and does not wait in silence.
    queries: { staleTime: 60_000, retry: shouldRetry, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

export interface Paging<Page> {
  queryFn: (context: { pageParam: number }) => Promise<Page>;
  initialPageParam: number;
  getNextPageParam: (page: Page, pages: unknown, offset: number) => number | null;
}

/** The options of an infinite query that reads a list page by page. */
export const byOffset = <Page extends ListPage<unknown>>(
  fetchPage: (page: { limit: number; offset: number }) => Promise<Page>,
): Paging<Page> => ({
  queryFn: ({ pageParam }) => fetchPage({ limit: PAGE_SIZE, offset: pageParam }),
  initialPageParam: 0,
  getNextPageParam: ({ total }, _, offset) => (offset + PAGE_SIZE < (total ?? 0) ? offset + PAGE_SIZE : null),
});
