import { bookableTypeLabels } from '#common/domain/bookable-defaults.ts';
import { matchesSearch } from '#common/domain/words.ts';
import { client, queryClient } from '#desktop/renderer/app/api.ts';
import type { Feature, Screen } from '#desktop/renderer/app/feature.ts';
import { createHref, editHref, kinds, opensCreation, type Kind } from './kinds.ts';

const MOST_FOUND = 5;

function screensOf(kind: Kind, index: number): Screen[] {
  const { type, listPath, formPath, plural, icon, opens, capability } = kind;
  const hasRecords = async (tenantId: string): Promise<boolean> =>
    (await client('GET /api/{tenantId}/bookables', { params: { tenantId }, query: { type, limit: 1 } })).length > 0;
  const form = (path: Screen['path'], title: string): Screen => ({
    path,
    title,
    opens,
    async load() {
      const { BookableFormScreen } = await import('./form-screen.tsx');
      return () => <BookableFormScreen kind={kind} />;
    },
  });
  return [
    {
      path: listPath,
      title: plural,
      opens,
      menu: { section: 'Angebote', icon, order: 110 + 10 * index, needs: capability && { capability, hasRecords } },
      async load() {
        const { BookablesScreen } = await import('./list-screen.tsx');
        return () => <BookablesScreen kind={kind} />;
      },
    },
    { ...form(`${formPath}/create`, 'Buchungsobjekt erstellen'), opens: opensCreation(opens) },
    form(`${formPath}/edit`, 'Buchungsobjekt bearbeiten'),
  ];
}

export const bookables: Feature = {
  screens: Object.values(kinds).flatMap(screensOf),
  commands: Object.values(kinds).map((kind) => ({
    label: `${bookableTypeLabels[kind.type]} erstellen`,
    icon: 'plus',
    href: createHref(kind),
    opens: opensCreation(kind.opens),
  })),
  search: {
    opens: 'bookables',
    async find(text, tenantId) {
      const [route, input] = ['GET /api/{tenantId}/bookables', { params: { tenantId } }] as const;
      const all = await queryClient.fetchQuery({ queryKey: [route, input], queryFn: () => client(route, input) });
      return all
        .filter(({ title }) => matchesSearch(text, title))
        .slice(0, MOST_FOUND)
        .map((bookable) => ({
          label: bookable.title,
          icon: kinds[bookable.type].icon,
          hint: bookableTypeLabels[bookable.type],
          href: editHref(bookable),
        }));
    },
  },
};
