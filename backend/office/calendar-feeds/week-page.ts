import type { Request } from '#backend/platform/http/handler.ts';
import { formatDate, formatDay } from '#common/domain/format.ts';
import { addDays, localDateOf, mondayOf } from '#common/domain/time.ts';
import { renderFrameablePage } from './frameable-page.ts';
import { weekPlanOf, type WeekPlan } from './week-plan.ts';

const viewOf = ({ offer, tenantName, monday, days }: WeekPlan, today: string): object => ({
  title: offer.title,
  tenantName,
  week: `${formatDate(monday)} bis ${formatDate(addDays(monday, 6))}`,
  previous: addDays(monday, -7),
  next: addDays(monday, 7),
  bookingPath: offer.isBookable && `/bookable-detail/${offer.id}`,
  days: days.map(({ date, stretches }) => ({ label: formatDay(date), isToday: date === today, stretches })),
});

export function weekPageOf({ db, http, params, query }: Request<'GET /belegungsplan/{id}'>): Promise<string> {
  const today = localDateOf(Date.now());
  const view = weekPlanOf(db, params.id, mondayOf(query.date ?? today)).then((plan) => viewOf(plan, today));
  return renderFrameablePage(http, 'week-plan.html', view);
}
