import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  Outlet,
  redirect,
  type AnyRoute,
  type ErrorComponentProps,
} from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { problemOf } from '#common/errors.ts';
import { ConfirmDialog } from '../components/confirm.tsx';
import { Empty, ErrorState, Loading } from '../components/states.tsx';
import { features, screens } from '../features/index.ts';
import { SecondFactorScreen } from '../features/people/auth/second-factor-demand.tsx';
import { ServerScreen } from '../features/people/auth/server-gate.tsx';
import { SignInScreen } from '../features/people/auth/sign-in-screen.tsx';
import { bridge } from '../platform/index.ts';
import { queryClient } from './api.ts';
import type { Screen } from './feature.ts';
import { Frame } from './frame.tsx';
import { InstanceMarks } from './instance.tsx';
import { HOME, parseSearch, stringifySearch, type Search } from './navigation.ts';
import {
  chooseTenant,
  currentTenantOf,
  isOpenTo,
  sessionQuery,
  tenantsQuery,
  useSession,
  useTenant,
} from './session.ts';
import { toast, Toasts } from './toast.tsx';

for (const contribute of features.flatMap(({ parts = [] }) => parts)) contribute();

const rootRoute = createRootRoute({
  component: () => (
    <>
      <InstanceMarks />
      <Outlet />
      <ConfirmDialog />
      <Toasts />
    </>
  ),
});

const signInRoute = createRoute({ getParentRoute: () => rootRoute, path: '/admin/login', component: SignInScreen });

const secondFactorRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/zweiter-faktor',
  component: SecondFactorScreen,
  async beforeLoad({ location }) {
    const session = await queryClient.ensureQueryData(sessionQuery).catch(() => null);
    if (!session) throw redirect({ href: `/admin/login${location.searchStr}`, replace: true });
    if (!session.mustSetUpSecondFactor) throw redirect({ href: HOME, replace: true });
  },
});

async function enterTenant(tenantId: string): Promise<void> {
  const isKnown = (): boolean =>
    queryClient.getQueryData(tenantsQuery.queryKey)?.some(({ id }) => id === tenantId) ?? false;
  // The user may have joined it since the list was loaded.
  if (!isKnown())
    await Promise.all([sessionQuery, tenantsQuery].map(({ queryKey }) => queryClient.refetchQueries({ queryKey })));
  if (isKnown()) chooseTenant(tenantId);
  else toast.warning('Zugriff verweigert', 'Der Link gehört zu einem Mandanten, in dem Sie nicht arbeiten.');
}

const frameRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: 'frame',
  component: Frame,
  async beforeLoad({ location }) {
    const returning = stringifySearch({ redirectUrl: location.href });
    try {
      await queryClient.ensureQueryData({ ...sessionQuery, revalidateIfStale: true });
      await queryClient.ensureQueryData(tenantsQuery);
    } catch (error) {
      if (problemOf(error).code === 'auth.secondFactorRequired') {
        await queryClient.refetchQueries({ queryKey: sessionQuery.queryKey });
        throw redirect({ href: `/admin/zweiter-faktor${returning}`, replace: true });
      }
      const isDeepLink = !/^\/admin\/?(dashboard)?$/.test(location.pathname);
      if (isDeepLink && problemOf(error).code === 'auth.required') toast.problem(error);
      throw redirect({ href: `/admin/login${returning}`, replace: true });
    }
    // Any link can name its tenant.
    const { tenant, ...rest } = location.search as Search;
    if (tenant !== undefined) {
      await enterTenant(tenant);
      throw redirect({ href: location.pathname + stringifySearch(rest), replace: true });
    }
    const current = currentTenantOf(queryClient.getQueryData(tenantsQuery.queryKey) ?? []);
    if (current) for (const { prepare } of features) await prepare?.(current.id);
  },
});

function routeOf(screen: Screen): AnyRoute {
  const Content = lazyRouteComponent(async () => {
    const [component] = await Promise.all([screen.load(), ...(screen.slots ?? []).map((slot) => slot.load())]);
    return { default: component };
  });

  function Guarded(): ReactNode {
    const { permissions } = useSession();
    const tenantId = useTenant()?.id;
    if (isOpenTo(permissions, tenantId, screen)) return <Content key={tenantId} />;
    return (
      <Empty
        icon="lock"
        title="Zugriff verweigert"
        description="Für diesen Bereich fehlt Ihnen die Berechtigung."
        isPage
      />
    );
  }

  return createRoute({
    getParentRoute: () => frameRoute,
    path: screen.path,
    staticData: { screen },
    component: Object.assign(Guarded, { preload: Content.preload }),
  });
}

const redirectRoute = (path: string, href: string): AnyRoute =>
  createRoute({
    getParentRoute: () => frameRoute,
    path,
    beforeLoad() {
      throw redirect({ href, replace: true });
    },
  });

const notFoundRoute = createRoute({
  getParentRoute: () => frameRoute,
  path: '$',
  component: () => <Empty icon="search" title="Nicht gefunden" description="Diese Seite gibt es nicht." isPage />,
});

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    signInRoute,
    secondFactorRoute,
    ...(bridge
      ? [createRoute({ getParentRoute: () => rootRoute, path: '/admin/server', component: ServerScreen })]
      : []),
    frameRoute.addChildren([redirectRoute('/admin', HOME), ...screens.map(routeOf), notFoundRoute]),
  ]),
  parseSearch,
  stringifySearch,
  defaultPreload: 'intent',
  defaultPendingComponent: () => <Loading />,
  // A reload also mends the commonest cause: a screen's code that an update of the server has replaced.
  defaultErrorComponent: ({ error }: ErrorComponentProps) => (
    <ErrorState error={error} retry={() => location.reload()} />
  ),
});

bridge?.on('navigate', (href) => void router.navigate({ href }));
