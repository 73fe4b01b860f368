/** Resident memory as Linux reports it. */

import { readFileSync } from 'node:fs';

function statusMb(pid, field) {
  try {
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  } catch {
    // The process has just ended.
    return 0;
  }
}

export const residentMb = (pid) => statusMb(pid, 'VmRSS');

export const peakMb = (pid) => statusMb(pid, 'VmHWM');

export const childPeakMb = (pid) =>
  Math.max(0, ...readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(peakMb));
