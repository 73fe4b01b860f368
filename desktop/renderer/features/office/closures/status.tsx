import { useState, type ReactNode } from 'react';
import type { Closure } from '#common/api/office/closures.ts';
import { Chip } from '#desktop/renderer/kit.ts';

export const roomsOf = ({ rooms }: Closure): string => rooms.map(({ title }) => title).join(', ');

export const isInForce = ({ timeLifted, timeEnd }: Closure): boolean => timeLifted === null && timeEnd > Date.now();

export function ClosureStatus({ closure }: { closure: Closure }): ReactNode {
  const [now] = useState(Date.now);
  if (!isInForce(closure)) return <Chip>{closure.timeLifted === null ? 'vorbei' : 'aufgehoben'}</Chip>;
  return closure.timeBegin > now ? <Chip tone="warning">geplant</Chip> : <Chip tone="danger">gesperrt</Chip>;
}
