/** Door staff look at the guest and not at the phone, so each verdict has a sound of its own. */

import type { Verdict } from './verdicts.ts';

type Note = [hertz: number, ms: number];

const MELODIES: Record<Verdict['tone'], Note[]> = {
  success: [
    [880, 80],
    [1320, 140],
  ],
  warning: [
    [520, 140],
    [520, 140],
  ],
  danger: [
    [220, 250],
    [165, 400],
  ],
  info: [[660, 80]],
};

const PAUSE_MS = 40;

let audio: AudioContext | undefined;

/** A browser plays sound only after a touch or a key, and the camera's verdicts come without one. */
export function allowSound(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

export function playSignal(tone: Verdict['tone']): void {
  if (!audio) return;
  let start = audio.currentTime;
  for (const [frequency, ms] of MELODIES[tone]) {
    const oscillator = new OscillatorNode(audio, { frequency, type: tone === 'danger' ? 'sawtooth' : 'triangle' });
    oscillator.connect(new GainNode(audio, { gain: 0.5 })).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + ms / 1000);
    start += (ms + PAUSE_MS) / 1000;
  }
}
