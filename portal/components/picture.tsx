import { useState, type ReactNode } from 'react';
import { Icon, type IconName } from './icon.tsx';

const WIDTHS = [160, 480, 960, 1600];

interface Props {
  src: string;
  /** How wide the picture is shown, so that the browser fetches the smallest that will do. */
  sizes: string;
  /** Stands in for a picture that is missing or broken. */
  icon: IconName;
  alt?: string;
  isEager?: boolean;
}

export function Picture({ src, sizes, icon, alt = '', isEager = false }: Props): ReactNode {
  const [brokenSrc, setBrokenSrc] = useState('');
  if (!src || src === brokenSrc) {
    return (
      <div className="picture">
        <Icon name={icon} />
      </div>
    );
  }
  const isStored = /^\/api\/[^/]+\/files\/get\?/.test(src);
  return (
    <img
      className="picture"
      alt={alt}
      loading={isEager ? 'eager' : 'lazy'}
      decoding="async"
      sizes={sizes}
      srcSet={
        isStored
          ? WIDTHS.map((width) => `${src.replaceAll(' ', '%20')}&width=${width} ${width}w`).join(', ')
          : undefined
      }
      src={src}
      onError={() => setBrokenSrc(src)}
    />
  );
}
