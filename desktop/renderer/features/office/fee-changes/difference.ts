import { formatEuros } from '#common/domain/format.ts';
import { formatCents, toCents, type Cents } from '#common/domain/money.ts';
import type { Column } from '#desktop/renderer/kit.ts';

interface Comparison {
  oldEur: number;
  newEur: number;
}

export const findDifference = ({ oldEur, newEur }: Comparison): Cents => toCents(newEur) - toCents(oldEur);

export const formatDifference = (cents: Cents): string =>
  `${cents > 0 ? '+' : cents < 0 ? '−' : ''}${formatCents(Math.abs(cents))}`;

export const listComparisonColumns = <Row extends Comparison>(): Column<Row>[] => [
  {
    id: 'old',
    title: 'Bisher',
    width: 100,
    align: 'end',
    cell: ({ oldEur }) => formatEuros(oldEur),
    sortBy: ({ oldEur }) => oldEur,
  },
  {
    id: 'new',
    title: 'Neu',
    width: 100,
    align: 'end',
    cell: ({ newEur }) => formatEuros(newEur),
    sortBy: ({ newEur }) => newEur,
  },
  {
    id: 'difference',
    title: 'Unterschied',
    width: 110,
    align: 'end',
    cell: (row) => formatDifference(findDifference(row)),
    sortBy: findDifference,
  },
];
