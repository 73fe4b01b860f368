import { createRootRoute, createRoute, createRouter, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { queryClient } from './api.ts';
import { PageSkeleton } from './components/states.tsx';
import { CataloguePage } from './features/catalogue/catalogue-page.tsx';
import { readCatalogueFilter } from './features/catalogue/filter.ts';
import { offerQuery } from './features/catalogue/queries.ts';
import { CrashPage, NotFoundPage } from './frame/error-pages.tsx';
import { Frame } from './frame/frame.tsx';
import { asAmount, asInstant, asText, parseSearch, searchOf, stringifySearch } from './search-params.ts';

const root = createRootRoute({ component: Frame, notFoundComponent: NotFoundPage });
const getParentRoute = (): typeof root => root;

const choice = { amount: asAmount, timeBegin: asInstant, timeEnd: asInstant };

/** Only the catalogue is in the first download; every other page is fetched when a link to it is touched. */
const pages = [
  createRoute({
    getParentRoute,
    path: '/',
    beforeLoad(): never {
      throw redirect({ to: '/objektanzeige', replace: true });
    },
  }),
  createRoute({
    getParentRoute,
    path: '/objektanzeige',
    validateSearch: readCatalogueFilter,
    component: CataloguePage,
  }),
  createRoute({
    getParentRoute,
    path: '/bookable-detail/$id',
    validateSearch: searchOf(choice),
    loader: ({ params }) => void queryClient.prefetchQuery(offerQuery(params.id)),
    component: lazyRouteComponent(() => import('./features/catalogue/offer-page.tsx'), 'OfferPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/checkout',
    validateSearch: searchOf({ id: asText, tenant: asText, ...choice }),
    component: lazyRouteComponent(() => import('./features/checkout/checkout-page.tsx'), 'CheckoutPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/checkout/status',
    validateSearch: searchOf({ id: asText, tenant: asText }),
    component: lazyRouteComponent(() => import('./features/checkout/confirmation-page.tsx'), 'ConfirmationPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/login',
    validateSearch: searchOf({ redirectUrl: asText }),
    component: lazyRouteComponent(() => import('./features/auth/sign-in-page.tsx'), 'SignInPage'),
  }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren(pages),
  parseSearch,
  stringifySearch,
  scrollRestoration: true,
  defaultPreload: 'intent',
  defaultPendingMs: 300,
  defaultPendingMinMs: 0,
  defaultPendingComponent: PageSkeleton,
  defaultErrorComponent: CrashPage,
});
