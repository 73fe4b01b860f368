import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { createClient, type ListPage } from '#common/client.ts';
import { problemOf } from '#common/errors.ts';

export const api = createClient();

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

const PAGE_SIZE = 24;

interface Paging<Page> {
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
