import { useMemo } from 'react';
import type { Season } from '#common/api/office/seasons.ts';
import { SeasonWeek } from '#common/domain/season-week.ts';
import { useApi, type Source } from '#desktop/renderer/kit.ts';
import { useSeasonParams } from './season-page.tsx';

export function useWeek(season: Season): Source<SeasonWeek> {
  const params = useSeasonParams(season);
  const { data: board, error, refetch } = useApi('GET /api/{tenantId}/seasons/{id}/board', { params });
  return { data: useMemo(() => board && new SeasonWeek(board), [board]), error, refetch };
}
