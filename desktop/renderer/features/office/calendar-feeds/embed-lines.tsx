import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { CopyLine } from '#desktop/renderer/components/copy-line.tsx';
import { platform } from '#desktop/renderer/kit.ts';

/** The address of a public plan, and the code that puts it on a website. */
export function EmbedLines({ url, title }: { url: string; title: string }): ReactNode {
  const frame = document.createElement('iframe');
  frame.setAttribute('src', url);
  frame.setAttribute('title', title);
  frame.setAttribute('style', 'width:100%;height:40rem;border:0');
  return (
    <>
      <div>
        Link
        <CopyLine label="Link zum Belegungsplan" text={url} />
      </div>
      <div>
        Zum Einbetten in Ihre Website
        <CopyLine label="HTML zum Einbetten" text={frame.outerHTML} />
      </div>
      <div>
        <Button icon="share" text="Belegungsplan ansehen" onClick={() => platform.openOutside(url)} />
      </div>
    </>
  );
}
