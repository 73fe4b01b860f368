import { Button, Callout } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { Season } from '#common/api/office/seasons.ts';
import { formatCount } from '#common/domain/format.ts';

export const UNRANKED = 'nicht eingestuft';

/** False where there is nothing to warn of. */
export function warnOfUnranked({ unrankedCount, ranks, publishedAt }: Season): string | false {
  if (unrankedCount === 0 || publishedAt !== null) return false;
  const [count, verb] = [formatCount(unrankedCount, 'Wunsch ist', 'Wünsche sind'), unrankedCount > 1 ? 'haben' : 'hat'];
  return `${count} noch ${UNRANKED} und ${verb} bis dahin den letzten Rang (${ranks.at(-1)}).`;
}

interface Props {
  season: Season;
  isFiltered: boolean;
  onFilter: (isFiltered: boolean) => void;
}

export function UnrankedBar({ season, isFiltered, onFilter }: Props): ReactNode {
  const warning = warnOfUnranked(season);
  if (!warning) return null;
  return (
    <Callout compact className="season-bar" intent="warning" icon={null}>
      <div className="row">
        <span className="grow">{warning} Den Rang vergeben Sie im Kontextmenü.</span>
        <Button
          size="small"
          text={isFiltered ? 'Alle Wünsche zeigen' : 'Nur diese zeigen'}
          onClick={() => onFilter(!isFiltered)}
        />
      </div>
    </Callout>
  );
}
