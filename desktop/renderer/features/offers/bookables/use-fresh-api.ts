import { useQuery } from '@tanstack/react-query';
import type { Route } from '#common/api/index.ts';
import type { InputOf, ResponseOf } from '#common/client.ts';
import { client, type Source } from '#desktop/renderer/kit.ts';

const call = client as (route: string, input: object) => Promise<unknown>;

/** A record to edit: never a cached one, whose old version would get the save refused. */
export function useFreshApi<R extends Route>(route: R, input: InputOf<R>, enabled: boolean): Source<ResponseOf<R>> {
  return useQuery({
    queryKey: [route, input, 'fresh'],
    queryFn: ({ signal }) => call(route, { ...input, signal }) as Promise<ResponseOf<R>>,
    enabled,
    gcTime: 0,
  });
}
