import { presentPublicInstance } from '#backend/people/administration/instance-presenter.ts';
import { getInstance } from '#backend/people/instance/queries.ts';
/** What the portal's HTML says before any script runs: search engines and link previews read nothing else. */
import { systemContext } from '#backend/platform/context.ts';
import { plainTextOf } from '#backend/platform/rich-text.ts';
import type { Services } from '#backend/platform/services.ts';
import { escapeHtml } from '#backend/platform/templates.ts';
import { formatEventTime } from '#common/domain/events.ts';
import { portalTitleOf } from '#common/domain/page-title.ts';
import { Problem } from '#common/errors.ts';
import { getPublicEvent } from './public-events.ts';
import { getOffer, shopWith } from './queries.ts';

interface Subject {
  title: string;
  description: string;
  picture: string;
}

const CATALOGUE: Subject = {
  title: 'Angebote',
  description: 'Räume, Hallen, Geräte und Tickets online buchen.',
  picture: '',
};

const LONGEST_DESCRIPTION = 200;

/** Judged as for a guest, whoever asks: a preview is made for other people's eyes. */
async function subjectOf(services: Services, path: string): Promise<Subject> {
  const [, page, id = ''] = path.split('/');
  if (page === 'bookable-detail') {
    const { catalogue, tenantName } = await shopWith(services.db, id);
    const { title, plainDescription, location, imgUrl } = getOffer(catalogue, id, null);
    return { title, description: plainDescription || location || tenantName, picture: imgUrl };
  }
  if (page !== 'event-detail') return CATALOGUE;
  const event = await getPublicEvent(systemContext(services), id);
  const { name, teaserText, description, teaserImage } = event.information;
  const when = event.status === 'calledOff' ? 'Abgesagt' : formatEventTime(event);
  const texts = [when, event.eventLocation.name, teaserText || plainTextOf(description)];
  return { title: name, description: texts.filter(Boolean).join(' · '), picture: teaserImage };
}

function shortened(text: string): string {
  const letters = Array.from(text.replace(/\s+/g, ' ').trim());
  return letters.slice(0, LONGEST_DESCRIPTION).join('') + (letters.length > LONGEST_DESCRIPTION ? ' …' : '');
}

const pictureUrlOf = (link: string, publicUrl: string): string =>
  link.startsWith('/') ? `${publicUrl}${link}${link.includes('/files/get?') ? '&width=960' : ''}` : link;

const meta = (attribute: 'name' | 'property', name: string, content: string): string =>
  content && `<meta ${attribute}="${name}" content="${escapeHtml(content)}" />`;

/** Takes the place of the title and the description in the portal's `index.html`. */
export async function pageHeadOf(services: Services, path: string): Promise<string> {
  const { db, publicUrl } = services;
  const instance = presentPublicInstance(services, await getInstance(db));
  const subject = await subjectOf(services, path).catch((error: unknown) => {
    if (error instanceof Problem) return CATALOGUE;
    throw error;
  });
  const description = shortened(subject.description);
  return [
    `<title>${escapeHtml(portalTitleOf(subject.title, instance.pageTitlePrefix))}</title>`,
    meta('name', 'description', description),
    meta('name', 'robots', instance.isTestSystem ? 'noindex' : ''),
    meta('name', 'twitter:card', subject.picture && 'summary_large_image'),
    meta('property', 'og:type', 'website'),
    meta('property', 'og:site_name', instance.pageTitlePrefix || 'Buchungsportal'),
    meta('property', 'og:title', subject.title),
    meta('property', 'og:description', description),
    meta('property', 'og:url', publicUrl + path),
    meta('property', 'og:image', pictureUrlOf(subject.picture, publicUrl)),
    `<script type="application/json" id="instance">${JSON.stringify(instance).replaceAll('<', '\\u003c')}</script>`,
  ].join('');
}
