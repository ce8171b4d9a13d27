import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { cache } from './api/cache.ts';
import { taskQuery } from './api/queries.ts';
import { listSearch } from './inbox/search.ts';
import { Crashed, NotFound } from './shell/dead-ends.tsx';
import { Shell } from './shell/shell.tsx';
import { type RoundSearch, roundNumber } from './task/rounds.ts';
import { TaskPage } from './task/task-page.tsx';
import { isView, type View } from './task/view-tabs.tsx';

const root = createRootRoute();
const signedIn = createRoute({ getParentRoute: () => root, id: 'signed-in', component: Shell });

// The task page alone is in the first script, which saves a cold phone one round trip on its way to a gate.
const routeTree = root.addChildren([
  createRoute({
    getParentRoute: () => root,
    path: '/sign-in',
    validateSearch: ({ next }): { next?: string } => ({ next: typeof next === 'string' ? next : undefined }),
    component: lazyRouteComponent(() => import('./sign-in/sign-in-page.tsx'), 'SignInPage'),
  }),
  createRoute({
    getParentRoute: () => root,
    path: '/shared/$secret',
    component: lazyRouteComponent(() => import('./share/shared-page.tsx'), 'SharedPage'),
  }),
  createRoute({
    getParentRoute: () => root,
    path: '/join',
    component: lazyRouteComponent(() => import('./sign-in/join-page.tsx'), 'JoinPage'),
  }),
  signedIn.addChildren([
    createRoute({
      getParentRoute: () => signedIn,
      path: '/',
      validateSearch: listSearch,
      component: lazyRouteComponent(() => import('./inbox/inbox-page.tsx'), 'InboxPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/archive',
      validateSearch: listSearch,
      component: lazyRouteComponent(() => import('./inbox/archive-page.tsx'), 'ArchivePage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/repositories',
      component: lazyRouteComponent(() => import('./repositories/repositories-page.tsx'), 'RepositoriesPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/runners',
      component: lazyRouteComponent(() => import('./runners/runners-page.tsx'), 'RunnersPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/tasks/$id',
      validateSearch: ({ view, from, to }): { view?: View } & RoundSearch => ({
        view: isView(view) ? view : undefined,
        from: roundNumber(from),
        to: roundNumber(to),
      }),
      loader: ({ params }) => void cache.prefetchQuery(taskQuery(params.id)),
      remountDeps: ({ params }) => params.id,
      component: TaskPage,
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/new',
      component: lazyRouteComponent(() => import('./new-task/new-task-page.tsx'), 'NewTaskPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/settings',
      component: lazyRouteComponent(() => import('./settings/settings-page.tsx'), 'SettingsPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/settings/devices',
      component: lazyRouteComponent(() => import('./settings/devices-page.tsx'), 'DevicesPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/settings/people',
      component: lazyRouteComponent(() => import('./settings/people-page.tsx'), 'PeoplePage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/settings/audit',
      validateSearch: ({ person }): { person?: string } => ({ person: person ? String(person) : undefined }),
      component: lazyRouteComponent(() => import('./settings/audit-page.tsx'), 'AuditPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/login',
      component: lazyRouteComponent(() => import('./sign-in/login-page.tsx'), 'LoginPage'),
    }),
    createRoute({
      getParentRoute: () => signedIn,
      path: '/pair',
      component: lazyRouteComponent(() => import('./runners/pair-page.tsx'), 'PairPage'),
    }),
  ]),
]);

export const router = createRouter({
  routeTree,
  defaultPreload: 'intent',
  defaultNotFoundComponent: () => <NotFound />,
  defaultErrorComponent: Crashed,
  scrollRestoration: true,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
