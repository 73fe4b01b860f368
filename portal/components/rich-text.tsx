import type { ReactNode } from 'react';

/** Shows HTML that the server sanitised when it was saved. */
export function RichText({ html }: { html: string }): ReactNode {
  return <div className="rich-text" dangerouslySetInnerHTML={{ __html: html }} />;
}

const TEASER_LENGTH = 140;

export const shortened = (text: string): string =>
  text.length > TEASER_LENGTH ? `${text.slice(0, TEASER_LENGTH).toWellFormed()} ...` : text;

/** The start of a rich text, as plain text. */
export function teaserOf(html: string): string {
  // What a template holds is neither run nor loaded, and it costs far less than a document for each card.
  const template = document.createElement('template');
  template.innerHTML = html.replace(/<\/(p|li|h\d)>|<br/g, ' $&');
  return shortened(template.content.textContent.replace(/\s+/g, ' ').trim());
}
