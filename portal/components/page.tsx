import { useEffect, useRef, type ReactNode } from 'react';
import { portalTitleOf } from '#common/domain/page-title.ts';
import { useInstance } from '../instance.ts';
import { Icon, type IconName } from './icon.tsx';
import type { Tone } from './states.tsx';

let firstHeading: HTMLElement | null = null;

/** A page's one heading. It names the browser tab, and after a page change takes the focus, so that it is read out. */
export function PageHeading({ title, children = title }: { title: string; children?: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const prefix = useInstance()?.pageTitlePrefix;
  useEffect(() => {
    document.title = portalTitleOf(title, prefix);
  }, [title, prefix]);
  useEffect(() => {
    firstHeading ??= heading.current;
    if (heading.current !== firstHeading) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

interface PageProps {
  title: string;
  children: ReactNode;
}

/** A page that holds one short form. */
export function FormPage({ title, intro, children }: PageProps & { intro?: ReactNode }): ReactNode {
  return (
    <div className="container narrow page stack">
      <PageHeading title={title} />
      {intro && <p className="muted">{intro}</p>}
      {children}
    </div>
  );
}

export function Message({
  icon,
  tone = 'info',
  children,
}: {
  icon: IconName;
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="message stack">
      <span className="emblem" data-tone={tone}>
        <Icon name={icon} />
      </span>
      {children}
    </div>
  );
}

/** A page that says one thing. */
export function MessagePage({ title, children, ...look }: PageProps & { icon: IconName; tone?: Tone }): ReactNode {
  // It often takes the place of a form whose button was far down the page.
  useEffect(() => {
    scrollTo(0, 0);
  }, []);
  return (
    <div className="container medium">
      <Message {...look}>
        <PageHeading key={title} title={title} />
        {children}
      </Message>
    </div>
  );
}

export function Section({ title, action, children }: PageProps & { action?: ReactNode }): ReactNode {
  return (
    <section className="card stack">
      <div className="row apart">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}
