import jsQR from 'jsqr';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { defined } from '#common/defined.ts';
import { Icon } from '../components/icon.tsx';

/** The side of the square that is searched for a code. More pixels would only warm the phone. */
const SIDE = 420;
const PAUSE_MS = 120;
/** A ticket that stays in view is one scan. It counts again once it has been out of view for so long. */
const SAME_SCAN_MS = 3000;

function readCode(video: HTMLVideoElement, canvas: CanvasRenderingContext2D): string | undefined {
  const { videoWidth: width, videoHeight: height } = video;
  const side = Math.min(width, height);
  if (side === 0) return undefined;
  canvas.drawImage(video, (width - side) / 2, (height - side) / 2, side, side, 0, 0, SIDE, SIDE);
  return jsQR(canvas.getImageData(0, 0, SIDE, SIDE).data, SIDE, SIDE)?.data;
}

/** Reads codes from the picture until `signal` ends it. */
async function watchForCodes(
  video: HTMLVideoElement,
  signal: AbortSignal,
  onCode: (code: string) => void,
): Promise<void> {
  const sheet = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const canvas = defined(sheet.getContext('2d', { willReadFrequently: true }));
  const lastSeen = new Map<string, number>();
  let framesMs = 0;
  while (!signal.aborted) {
    const code = readCode(video, canvas);
    // Time is counted in frames, so a phone that stalls or sleeps does not take a ticket in view for a new one.
    framesMs += PAUSE_MS;
    if (code && framesMs - (lastSeen.get(code) ?? -Infinity) > SAME_SCAN_MS) onCode(code);
    if (code) lastSeen.set(code, framesMs);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

async function runCamera(video: HTMLVideoElement, signal: AbortSignal, onCode: (code: string) => void): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment', width: 1280 } });
  const ending = new AbortController();
  // The system takes the camera away when the phone is locked or another app needs it.
  for (const track of stream.getTracks()) track.addEventListener('ended', () => ending.abort());
  signal.addEventListener('abort', () => ending.abort());
  // A screen that goes dark between two guests is a nuisance, but no reason to stop.
  const wakeLock = Promise.resolve()
    .then(() => navigator.wakeLock.request())
    .catch(() => null);
  try {
    if (signal.aborted) return;
    video.srcObject = stream;
    await video.play();
    await watchForCodes(video, ending.signal, onCode);
  } finally {
    for (const track of stream.getTracks()) track.stop();
    await (await wakeLock)?.release();
  }
}

function describeFailure(error: unknown): string {
  if (!isSecureContext) return 'Die Kamera lässt sich nur über eine https-Adresse nutzen.';
  return error instanceof DOMException && error.name === 'NotAllowedError'
    ? 'Bitte erlauben Sie dieser Seite in den Einstellungen des Browsers die Kamera.'
    : 'Es wurde keine freie Kamera gefunden. Sie können einen Handscanner nutzen oder nach dem Namen suchen.';
}

export function Camera({ onCode }: { onCode: (code: string) => void }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const [isOn, setIsOn] = useState(false);
  const [failure, setFailure] = useState('');
  const report = useEffectEvent(onCode);
  useEffect(() => {
    if (!isOn) return undefined;
    const stopping = new AbortController();
    const stop = (cause: string): void => {
      if (stopping.signal.aborted) return;
      setFailure(cause);
      setIsOn(false);
    };
    runCamera(defined(video.current), stopping.signal, (code) => report(code)).then(
      () => stop(''),
      (error: unknown) => stop(describeFailure(error)),
    );
    return () => stopping.abort();
  }, [isOn]);

  return (
    <div className="camera" data-on={isOn}>
      <video ref={video} muted playsInline hidden={!isOn} aria-label="Bild der Kamera" />
      <button type="button" className={isOn ? 'button' : 'button primary large'} onClick={() => setIsOn(!isOn)}>
        {!isOn && <Icon name="ticket" />}
        {isOn ? 'Kamera aus' : 'Mit der Kamera scannen'}
      </button>
      {!isOn && failure && (
        <p role="alert" className="field-error">
          {failure}
        </p>
      )}
    </div>
  );
}
