import { createRootRoute, createRoute, createRouter, lazyRouteComponent, redirect } from '@tanstack/react-router';
import { queryStringOf } from '#common/client.ts';
import { queryClient } from './api.ts';
import { CrashPage, NotFoundPage } from './components/error-pages.tsx';
import { PageSkeleton } from './components/states.tsx';
import { CataloguePage } from './features/catalogue/catalogue-page.tsx';
import { readCatalogueFilter } from './features/catalogue/filter.ts';
import { prefetchCatalogue } from './features/catalogue/queries.ts';
import { eventQuery } from './features/events/queries.ts';
import { offerQuery } from './features/offers/queries.ts';
import { Frame } from './frame/frame.tsx';
import { asAmount, asDate, asInstant, asOneOf, asText, parseSearch, searchOf } from './search-params.ts';
import { sessionQuery } from './session.ts';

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
    validateSearch: searchOf({ ...choice, repeatUntil: asDate }),
    loader: ({ params }) => void queryClient.prefetchQuery(offerQuery(params.id)),
    component: lazyRouteComponent(() => import('./features/catalogue/offer-page.tsx'), 'OfferPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/event-detail/$id',
    validateSearch: searchOf({ tickets: asText }),
    loader: ({ params }) => void queryClient.prefetchQuery(eventQuery(params.id)),
    component: lazyRouteComponent(() => import('./features/events/event-page.tsx'), 'EventPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/kontakt',
    component: lazyRouteComponent(() => import('./frame/contact-page.tsx'), 'ContactPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/checkout',
    validateSearch: searchOf({ id: asText, tenant: asText, extras: asText, waiting: asText, ...choice }),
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
    path: '/warteliste',
    validateSearch: searchOf({ id: asText, ...choice }),
    component: lazyRouteComponent(() => import('./features/waiting-list/join-page.tsx'), 'JoinPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/waiting-list/$tenantId',
    validateSearch: searchOf({ token: asText }),
    component: lazyRouteComponent(() => import('./features/waiting-list/entry-page.tsx'), 'EntryPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/payment/redirection',
    validateSearch: searchOf({ tenant: asText, id: asText, start: asText, returned: asText }),
    component: lazyRouteComponent(() => import('./features/online-payments/payment-page.tsx'), 'PaymentPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/payment/test',
    validateSearch: searchOf({ tenant: asText, id: asText }),
    component: lazyRouteComponent(() => import('./features/online-payments/test-page.tsx'), 'TestPaymentPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/login',
    validateSearch: searchOf({ redirectUrl: asText }),
    component: lazyRouteComponent(() => import('./features/auth/sign-in-page.tsx'), 'SignInPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/login/sso',
    validateSearch: searchOf({ redirectUrl: asText }),
    component: lazyRouteComponent(() => import('./features/auth/sso-page.tsx'), 'SsoPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/registrieren',
    component: lazyRouteComponent(() => import('./features/accounts/sign-up-page.tsx'), 'SignUpPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/willkommen',
    component: lazyRouteComponent(() => import('./features/accounts/welcome-page.tsx'), 'WelcomePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/email/verify',
    validateSearch: searchOf({ token: asText }),
    component: lazyRouteComponent(() => import('./features/accounts/verify-page.tsx'), 'VerifyPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/password/reset',
    validateSearch: searchOf({ id: asText, token: asText }),
    component: lazyRouteComponent(() => import('./features/accounts/password-reset-page.tsx'), 'PasswordResetPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/password/confirmed',
    component: lazyRouteComponent(() => import('./features/accounts/password-reset-page.tsx'), 'PasswordConfirmedPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/einstellungen',
    component: lazyRouteComponent(() => import('./features/accounts/settings-page.tsx'), 'SettingsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/meine-buchungen',
    validateSearch: searchOf({ when: asOneOf(['current', 'past']), series: asText }),
    component: lazyRouteComponent(() => import('./features/self-service/my-bookings-page.tsx'), 'MyBookingsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/vereine',
    validateSearch: searchOf({ ask: asText }),
    component: lazyRouteComponent(() => import('./features/clubs/clubs-page.tsx'), 'ClubsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/vereine/$tenantId/$id',
    validateSearch: searchOf({ view: asOneOf(['times', 'seasons', 'account', 'people']) }),
    component: lazyRouteComponent(() => import('./features/clubs/club-page.tsx'), 'ClubPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/vereine/$tenantId/$id/antrag/$seasonId',
    component: lazyRouteComponent(() => import('./features/seasons/application-page.tsx'), 'ApplicationPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/status',
    component: lazyRouteComponent(() => import('./features/self-service/choose-tenant-page.tsx'), 'ChooseTenantPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/status/$tenantId',
    validateSearch: searchOf({ id: asText, kind: asOneOf(['series']) }),
    component: lazyRouteComponent(() => import('./features/self-service/status-page.tsx'), 'StatusPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/confirm/$tenantId',
    validateSearch: searchOf({ token: asText }),
    component: lazyRouteComponent(() => import('./features/checkout/proof-page.tsx'), 'ProofPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/papers/$tenantId',
    validateSearch: searchOf({ id: asText, token: asText }),
    component: lazyRouteComponent(() => import('./features/lettings/papers-page.tsx'), 'PapersPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/tickets/$tenantId',
    validateSearch: searchOf({ id: asText, key: asText }),
    component: lazyRouteComponent(() => import('./features/tickets/tickets-page.tsx'), 'TicketsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/request-reject/$tenantId',
    validateSearch: searchOf({ id: asText }),
    component: lazyRouteComponent(
      () => import('./features/self-service/request-cancellation-page.tsx'),
      'RequestCancellationPage',
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/verify-reject/$tenantId',
    validateSearch: searchOf({ id: asText, hookId: asText }),
    component: lazyRouteComponent(
      () => import('./features/self-service/confirm-cancellation-page.tsx'),
      'ConfirmCancellationPage',
    ),
  }),
  createRoute({
    getParentRoute,
    path: '/booking/verify-reject-series/$tenantId',
    validateSearch: searchOf({ id: asText, hookId: asText }),
    component: lazyRouteComponent(() => import('./features/series/confirm-dates-page.tsx'), 'ConfirmDatesPage'),
  }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren(pages),
  parseSearch,
  stringifySearch: queryStringOf,
  scrollRestoration: true,
  defaultPreload: 'intent',
  defaultPendingMs: 300,
  defaultPendingMinMs: 0,
  defaultPendingComponent: PageSkeleton,
  defaultErrorComponent: CrashPage,
});

/** On a slow line the answers of `head-start.ts` are there before this script. Taking them first spares drawing the page twice. */
export async function loadFirstPage(): Promise<void> {
  await router.load();
  const { pathname, search } = router.latestLocation;
  await Promise.all([
    queryClient.prefetchQuery(sessionQuery),
    pathname === '/objektanzeige' && prefetchCatalogue(readCatalogueFilter(search)),
  ]);
}
