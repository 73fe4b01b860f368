import { QueryClient } from '@tanstack/react-query';
import { createClient } from '#common/client.ts';
import { problemOf } from '#common/errors.ts';

export const api = createClient();

/** A refusal would only be repeated; a server that is restarting may answer a moment later. */
const shouldRetry = (failures: number, error: unknown): boolean => failures < 1 && problemOf(error).status >= 500;

export const queryClient = new QueryClient({
  defaultOptions: {
    // Offline, a request fails with a message and does not wait in silence.
    queries: { staleTime: 60_000, retry: shouldRetry, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});
