import type { Publication } from '#common/api/office/season-publication.ts';
import { formatCount, formatEuros, formatNumber } from '#common/domain/format.ts';
import { Chip, type Column } from '#desktop/renderer/kit.ts';

type Club = Omit<Publication['notices'][number], 'id'>;

const countColumn = <Row extends Club>(
  id: 'seriesCount' | 'dateCount' | 'refusalCount',
  title: string,
): Column<Row> => ({
  id,
  title,
  width: 84,
  align: 'end',
  cell: (row) => row[id] > 0 && formatNumber(row[id]),
  sortBy: (row) => row[id],
});

/** The preview and the published notices list the same. */
export const buildClubColumns = <Row extends Club>(): Column<Row>[] => [
  { id: 'name', title: 'Verein', width: 180, grows: true, cell: ({ name }) => name, sortBy: ({ name }) => name },
  countColumn('seriesCount', 'Zeiten'),
  countColumn('dateCount', 'Termine'),
  countColumn('refusalCount', 'Absagen'),
  {
    id: 'price',
    title: 'Entgelt',
    width: 104,
    align: 'end',
    cell: ({ priceEur }) => formatEuros(priceEur),
    sortBy: ({ priceEur }) => priceEur,
  },
  {
    id: 'way',
    title: 'Versand',
    width: 96,
    cell: ({ isMailed }) => (isMailed ? 'E-Mail' : <Chip tone="warning">per Post</Chip>),
    sortBy: ({ isMailed }) => isMailed,
  },
];

export const describeFigures = (
  figures: Pick<Club, 'seriesCount' | 'dateCount' | 'refusalCount' | 'priceEur'>,
): string =>
  [
    formatCount(figures.seriesCount, 'Serie', 'Serien'),
    formatCount(figures.dateCount, 'Termin', 'Termine'),
    `${formatEuros(figures.priceEur)} Entgelt`,
    formatCount(figures.refusalCount, 'Absage', 'Absagen'),
  ].join(' · ');
