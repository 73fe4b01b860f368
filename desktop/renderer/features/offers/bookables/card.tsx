import { Icon, showContextMenu, type IconName } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { present, shortcutOf } from '#desktop/renderer/app/actions.ts';
import { scaledPicture } from '#desktop/renderer/features/platform/files/links.ts';
import { ActionMenu, ActionMenuButton, Chip, type Actions } from '#desktop/renderer/kit.ts';
import './bookables.css';

const SUMMARY_LENGTH = 140;

/** A parsed document loads nothing and runs nothing. */
export const plainTextOf = (html: string): string =>
  (new DOMParser().parseFromString(html.replace(/<\/(p|li|h\d)>|<br/g, ' $&'), 'text/html').body.textContent ?? '')
    .replace(/\s+/g, ' ')
    .trim();

const shortened = (text: string): string =>
  text.length > SUMMARY_LENGTH ? `${text.slice(0, SUMMARY_LENGTH).toWellFormed()} ...` : text;

/** A state that sets a card apart, on its picture. */
export function Mark({ icon, children }: { icon: IconName; children: ReactNode }): ReactNode {
  return (
    <Chip tone="warning">
      <Icon icon={icon} size={12} /> {children}
    </Chip>
  );
}

interface CardProps {
  title: string;
  picture: string;
  /** Stands in for a missing picture. */
  icon: IconName;
  marks: ReactNode;
  summary: string;
  facts: [IconName, string][];
  tags: string[];
  actions: Actions;
  onOpen?: () => void;
  /** The last line, such as the price. */
  children: ReactNode;
}

/** A bookable or an event in a grid. The shortcuts of its actions work while it has the focus. */
export function Card(props: CardProps): ReactNode {
  const { title, picture, icon, marks, summary, facts, tags, actions, onOpen, children } = props;
  const [brokenPicture, setBrokenPicture] = useState('');
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the same menu has a button
    <article
      className="offer-card"
      aria-label={title}
      onKeyDown={(event) => {
        const action = present(actions).find(({ shortcut, disabled }) => shortcut === shortcutOf(event) && !disabled);
        if (!action) return;
        event.preventDefault();
        void action.run();
      }}
      onContextMenu={(event) => {
        event.preventDefault();
        event.currentTarget.querySelector<HTMLElement>('[aria-haspopup]')?.focus();
        showContextMenu({
          content: <ActionMenu actions={actions} />,
          targetOffset: { left: event.clientX, top: event.clientY },
          isDarkTheme: document.body.classList.contains('bp6-dark'),
        });
      }}
    >
      <div className="offer-card-picture">
        {picture && picture !== brokenPicture ? (
          <img src={scaledPicture(picture, 480)} alt="" loading="lazy" onError={() => setBrokenPicture(picture)} />
        ) : (
          <Icon icon={icon} size={36} />
        )}
        <div className="row">{marks}</div>
      </div>
      <div className="offer-card-body">
        <header>
          <h2 className="grow">
            {onOpen ? (
              <button type="button" onClick={onOpen}>
                {title}
              </button>
            ) : (
              title
            )}
          </h2>
          <ActionMenuButton actions={actions} label={`Aktionen für ${title}`} />
        </header>
        {facts
          .filter(([, text]) => text)
          .map(([factIcon, text]) => (
            <div key={factIcon} className="offer-card-fact muted">
              <Icon icon={factIcon} size={12} />
              {text}
            </div>
          ))}
        {summary && <p>{shortened(summary)}</p>}
        {tags.length > 0 && (
          <div className="row">
            {tags.map((tag) => (
              <Chip key={tag}>{tag}</Chip>
            ))}
          </div>
        )}
        <footer className="row">{children}</footer>
      </div>
    </article>
  );
}

export function CardGrid({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="offer-cards">
      <div>{children}</div>
    </div>
  );
}
