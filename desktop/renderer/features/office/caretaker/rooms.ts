import { isLetByTime } from '#common/domain/time-modes.ts';
import { useApi, useTenantId, type Option } from '#desktop/renderer/kit.ts';

/** All that is let by time. */
export function useRoomOptions(): Option[] {
  const { data = [] } = useApi('GET /api/{tenantId}/bookables', { params: { tenantId: useTenantId() } });
  return data.filter(isLetByTime).map(({ id, title }) => ({ value: id, label: title }));
}

export const describeRooms = (ids: readonly string[], options: readonly Option[]): string =>
  ids.map((id) => options.find(({ value }) => value === id)?.label ?? 'gelöschter Raum').join(', ') || 'Alle Räume';
