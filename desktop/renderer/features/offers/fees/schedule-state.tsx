import type { ReactNode } from 'react';
import type { FeeSchedule } from '#common/api/offers/fees.ts';
import { findSchedule } from '#common/domain/fee-rates.ts';
import { Chip, useApi, useTenantId, useToday } from '#desktop/renderer/kit.ts';

export const useSchedules = (): FeeSchedule[] =>
  useApi('GET /api/{tenantId}/fee-schedules', { params: { tenantId: useTenantId() } }).data ?? [];

export function ScheduleState({ schedule }: { schedule: FeeSchedule }): ReactNode {
  const [all, today] = [useSchedules(), useToday()];
  if (schedule.isDraft) return <Chip tone="warning">Entwurf</Chip>;
  if (schedule.validFrom > today) return <Chip tone="info">beschlossen</Chip>;
  const applies = schedule.bookableIds.some((id) => findSchedule(all, id, today)?.id === schedule.id);
  if (applies) return <Chip tone="success">in Kraft</Chip>;
  return <Chip>{schedule.bookableIds.length > 0 ? 'abgelöst' : 'ohne Buchungsobjekt'}</Chip>;
}
