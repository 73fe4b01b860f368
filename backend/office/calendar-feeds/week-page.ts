import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Request } from '#backend/platform/http/handler.ts';
import { packageRoot } from '#backend/platform/package-info.ts';
import { renderTemplate } from '#backend/platform/templates.ts';
import { formatDate, formatDay } from '#common/domain/format.ts';
import { addDays, localDateOf, mondayOf } from '#common/domain/time.ts';
import { Problem } from '#common/errors.ts';
import { weekPlanOf, type WeekPlan } from './week-plan.ts';

/** It has no script and no form, and takes no notice of a session, so any site may frame it. */
const FRAMEABLE =
  "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors *";

const viewOf = ({ offer, tenantName, monday, days }: WeekPlan, today: string): object => ({
  title: offer.title,
  tenantName,
  week: `${formatDate(monday)} bis ${formatDate(addDays(monday, 6))}`,
  previous: addDays(monday, -7),
  next: addDays(monday, 7),
  bookingPath: offer.isBookable && `/bookable-detail/${offer.id}`,
  days: days.map(({ date, stretches }) => ({ label: formatDay(date), isToday: date === today, stretches })),
});

export async function weekPageOf({ db, http, params, query }: Request<'GET /belegungsplan/{id}'>): Promise<string> {
  const today = localDateOf(Date.now());
  const plan = await weekPlanOf(db, params.id, mondayOf(query.date ?? today)).catch((error: unknown) => {
    // In a frame on the town's site, a sentence is better than a problem document.
    if (error instanceof Problem && error.document.status === 404) return null;
    throw error;
  });
  http.status = plan ? 200 : 404;
  http.set({ 'Content-Security-Policy': FRAMEABLE, 'Cross-Origin-Resource-Policy': 'cross-origin' });
  http.remove('X-Frame-Options');
  const template = await readFile(join(packageRoot, 'resources/templates/week-plan.html'), 'utf8');
  return renderTemplate(template, { plan: plan && viewOf(plan, today) });
}
