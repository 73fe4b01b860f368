/** Server data. A query's key is `[route, input]`, so two views that ask the same thing share one request. */

import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type Query,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { delay, retry } from 'es-toolkit';
import { atom, getDefaultStore } from 'jotai';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { Route } from '#common/api/index.ts';
import { createClient, type InputOf, type ResponseOf } from '#common/client.ts';
import { isUnreachable, Problem, problemOf, type ProblemCode } from '#common/errors.ts';
import { Unanswered } from '#common/tries.ts';
import { fetchAndNote, noteFullReload } from './own-changes.ts';
import { toast } from './toast.tsx';

/** For a call outside a hook. It refreshes nothing and shows nothing. */
export const client = createClient({ send: fetchAndNote });

export const isConnectedAtom = atom(true);
export const isSessionExpiredAtom = atom(false);

const store = getDefaultStore();

const watchConnection = {
  onSuccess: (): void => store.set(isConnectedAtom, true),
  onError(error: unknown): void {
    const { code } = problemOf(error);
    store.set(isConnectedAtom, !isUnreachable(error));
    if (code === 'auth.required') store.set(isSessionExpiredAtom, true);
    if (code === 'auth.secondFactorRequired') void refresh('/auth/me');
  },
};

export const queryClient = new QueryClient({
  queryCache: new QueryCache(watchConnection),
  mutationCache: new MutationCache(watchConnection),
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of "offline" says nothing.
    queries: {
      networkMode: 'always',
      staleTime: 10_000,
      retry: (failures, error) => failures < 1 && problemOf(error).status === 503,
    },
    mutations: { networkMode: 'always' },
  },
});

/** Reloads what is on screen and marks the rest stale: everything, or the routes that contain one of the texts. */
export async function refresh(...routeParts: string[]): Promise<void> {
  if (routeParts.length === 0) noteFullReload();
  const predicate = ({ queryKey: [route] }: Query): boolean =>
    routeParts.length === 0 || routeParts.some((part) => String(route).includes(part));
  // The library joins a first load that is under way, although the server may have read its answer before the change.
  const firstLoads = queryClient
    .getQueryCache()
    .findAll({ predicate, fetchStatus: 'fetching' })
    .filter(({ state }) => state.data === undefined);
  await queryClient.invalidateQueries({ predicate });
  await queryClient.invalidateQueries({ predicate: (query) => firstLoads.includes(query) });
}

/** For a change of user. The instance's public settings stay, as their banner outlives it and would lose its query. */
export function forgetUserData(): void {
  queryClient.removeQueries({ predicate: ({ queryKey: [route] }) => route !== 'GET /api/instances/public' });
  queryClient.getMutationCache().clear();
}

type Read = Extract<Route, `GET ${string}`>;

/** The client without its per-route types, which TypeScript cannot follow through a generic route. */
const untyped = client as unknown as {
  <T>(route: string, input: object): Promise<T>;
  page<T>(route: string, input: object): Promise<{ items: T[]; total: number | null; next: string | null }>;
};

interface QueryOptions<Data = unknown> {
  enabled?: boolean;
  /** Shows the last answer while the one for a new input loads, as for a filter or a price preview. */
  keepPrevious?: boolean;
  refetchInterval?: number | ((query: Query<Data>) => number | false);
}

export function useApi<R extends Route>(
  route: R,
  input: InputOf<R>,
  { keepPrevious, ...options }: QueryOptions<ResponseOf<R>> = {},
): UseQueryResult<ResponseOf<R>> {
  return useQuery<ResponseOf<R>>({
    queryKey: [route, input],
    queryFn: ({ signal }) => untyped(route, { ...input, signal }),
    placeholderData: keepPrevious ? (keepPreviousData as never) : undefined,
    ...options,
  });
}

/** What a view needs to know of a load. The result of `useApi` is one. */
export interface Source<Data> {
  data: Data | undefined;
  error: unknown;
  refetch: () => unknown;
}

export interface ListSource<Row> extends Source<Row[]> {
  /** Of all pages. It arrives after the first rows. */
  total?: number;
  /** Present while there are more pages and none is being loaded. */
  loadMore?: () => void;
}

type RowOf<R extends Route> = ResponseOf<R> extends (infer Row)[] ? Row : never;

const PAGE_SIZE = 100;

/** A long list, paged by cursor. Counting is the slow part, so the total has a request of its own. */
export function useApiList<R extends Read>(route: R, input: InputOf<R>): ListSource<RowOf<R>> {
  const load = (paging: object, signal: AbortSignal): ReturnType<typeof untyped.page<RowOf<R>>> =>
    untyped.page(route, { ...input, query: { ...(input.query as object), ...paging }, signal });

  const pages = useInfiniteQuery({
    queryKey: [route, input, 'pages'],
    queryFn: ({ pageParam, signal }) => load({ limit: PAGE_SIZE, count: false, after: pageParam }, signal),
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const total = useQuery({
    queryKey: [route, input, 'total'],
    queryFn: async ({ signal }) => (await load({ limit: 1 }, signal)).total,
  });
  const data = useMemo(() => pages.data?.pages.flatMap((page) => page.items), [pages.data]);
  const canLoadMore = pages.hasNextPage && !pages.isFetching && !pages.isError;

  return {
    data,
    error: pages.error,
    refetch: () => Promise.all([pages.refetch(), total.refetch()]),
    total: total.data ?? undefined,
    loadMore: canLoadMore ? () => void pages.fetchNextPage() : undefined,
  };
}

/** Refusals that tell of a screen which no longer shows what is stored. */
const OUTDATED: string[] = [
  'entity.stale',
  'booking.wrongState',
  'checkout.keyReused',
  'checkout.priceChanged',
  'request.alreadyDone',
] satisfies ProblemCode[];

const RECALL_MS = 1000;

/** Asks until the line is back, and says meanwhile and afterwards how things stand. */
async function awaitVerdict({ recall }: Unanswered, subject: string): Promise<{ answer: unknown }> {
  const message = `${subject}: Ob das gebucht ist, wird geprüft, sobald der Server wieder antwortet. Bitte nicht noch einmal eingeben.`;
  const waiting = setTimeout(
    () => toast.show({ type: 'progress', title: 'Keine Verbindung', message, timeout: -1 }, subject),
    RECALL_MS,
  );
  const arrived = await retry(recall, {
    delay: RECALL_MS,
    shouldRetry: isUnreachable,
  }).finally(() => {
    clearTimeout(waiting);
    toast.dismiss(subject);
  });
  if (!arrived)
    throw new Problem('server.unreachable', {
      title: 'Nicht gebucht',
      detail: `${subject}: Das ist beim Server nicht angekommen. Bitte versuchen Sie es erneut.`,
    });
  toast.success('Gebucht', subject);
  return arrived;
}

/**
 * A form keeps its button for a second try. Any other button may go with the change itself, and with it what was to
 * follow, such as a print. So the server is asked what has become of the change: once, or with a `subject` until it tells.
 */
async function sendAndRecall<Answer>(route: string, input: object, subject?: string): Promise<Answer> {
  try {
    return await untyped<Answer>(route, input);
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    await delay(RECALL_MS);
    const arrived = await (subject ? awaitVerdict(error, subject) : error.recall().catch(() => null));
    if (!arrived) throw error;
    return arrived.answer as Answer;
  }
}

interface MutationOptions<Answer, Input> {
  /** The toast after a success. */
  success?: string | ((answer: Answer) => string);
  /** The title of the toast after a failure; false where a `Form` shows the failure. */
  failure?: string | false;
  /** Narrows what is reloaded afterwards, as in `refresh`. By default it is everything on screen. */
  refreshes?: string[];
  /** Asks after a lost answer. That is the default unless `failure` is false, since a form keeps its button. */
  recalls?: boolean;
  /**
   * Names a change that the next customer may want just the same, as at a till. After a lost answer it stays pending until
   * the server has told what became of it, so that the next one cannot be taken for its retry.
   */
  awaits?: (input: Input) => string;
}

export function useApiMutation<R extends Route>(
  route: R,
  {
    success,
    failure,
    refreshes = [],
    recalls = failure !== false,
    awaits,
  }: MutationOptions<ResponseOf<R>, InputOf<R>> = {},
): UseMutationResult<ResponseOf<R>, Error, InputOf<R>> {
  // What is entered in a dialog that has been opened anew is a new wish, however much it looks like the last.
  const isUnanswered = useRef(false);
  useEffect(
    () => () => {
      if (isUnanswered.current) client.moveOn();
    },
    [],
  );
  return useMutation<ResponseOf<R>, Error, InputOf<R>>({
    mutationFn: (input) => (recalls ? sendAndRecall(route, input, awaits?.(input)) : untyped(route, input)),
    onSettled(_, error) {
      isUnanswered.current = isUnreachable(error);
    },
    onSuccess(answer) {
      if (success) toast.success(typeof success === 'string' ? success : success(answer));
      void refresh(...refreshes);
    },
    onError(error) {
      if (failure !== false) toast.problem(error, failure);
      if (OUTDATED.includes(problemOf(error).code)) void refresh(...refreshes);
    },
  });
}

/**
 * True while the change that was sent for these `values` has no answer. Its preview must then not be reloaded, as it would
 * take the change for a colleague's, or find it in its own way.
 */
export function useIsUnanswered(
  { isPending, error, submittedAt }: Pick<UseMutationResult, 'isPending' | 'error' | 'submittedAt'>,
  values: unknown,
): boolean {
  const typed = JSON.stringify(values);
  const [sent, setSent] = useState({ typed, submittedAt });
  if (sent.submittedAt !== submittedAt) setSent({ typed, submittedAt });
  return sent.typed === typed && (isPending || isUnreachable(error));
}

/**
 * For a refused change that had a preview. After a lost answer a new preview would find nothing left to do, so the old one
 * stays, and the same button fetches the answer.
 */
export function renewPreview(preview: { refetch: () => unknown }, refusal: Error): void {
  if (!isUnreachable(refusal)) preview.refetch();
}
