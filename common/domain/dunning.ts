/** The levels of dunning, and when an invoice reaches the next. */

import { addDays, type LocalDate } from './time.ts';

export interface DunningLevel {
  title: string;
  /** It follows the greeting, in the mail and in the letter. */
  text: string;
  /** After the due date, or after the time that the last notice gave. */
  daysAfter: number;
  daysToPay: number;
  feeEur: number;
  isByLetter: boolean;
}

/** A fee needs a basis in the town's own statutes, so none is assumed. */
export const usualDunningLevels: DunningLevel[] = [
  {
    title: 'Zahlungserinnerung',
    text: 'zu dieser Rechnung konnten wir noch keinen vollständigen Zahlungseingang feststellen. Sicher ist das nur ein Versehen. Bitte begleichen Sie den offenen Betrag.',
    daysAfter: 7,
    daysToPay: 10,
    feeEur: 0,
    isByLetter: false,
  },
  {
    title: 'Mahnung',
    text: 'trotz unserer Erinnerung ist diese Rechnung noch nicht beglichen. Bitte zahlen Sie den offenen Betrag innerhalb der genannten Frist.',
    daysAfter: 4,
    daysToPay: 10,
    feeEur: 0,
    isByLetter: false,
  },
  {
    title: 'Letzte Mahnung',
    text: 'diese Rechnung ist trotz unserer Mahnung noch nicht beglichen. Geht der Betrag nicht innerhalb der genannten Frist ein, geben wir die Forderung zur Beitreibung weiter. Dadurch können Ihnen weitere Kosten entstehen.',
    daysAfter: 4,
    daysToPay: 7,
    feeEur: 0,
    isByLetter: true,
  },
];

export const dunningStageLabels = {
  due: 'zu mahnen',
  waiting: 'Frist läuft',
  held: 'Mahnsperre',
  exhausted: 'ausgemahnt',
} as const;

export type DunningStage = keyof typeof dunningStageLabels;

export const noticeWayLabels = { mail: 'E-Mail', letter: 'Brief' } as const;

export type NoticeWay = keyof typeof noticeWayLabels;

interface Standing {
  /** The highest level that was sent, 0 before the first. */
  level: number;
  /** The due date, or the last day that a notice gave. */
  payUntil: LocalDate;
  isHeld: boolean;
}

/** `nextDate` is the first day on which the next level can be sent. */
export function findDunningStage(
  levels: readonly DunningLevel[],
  { level, payUntil, isHeld }: Standing,
  today: LocalDate,
): { stage: DunningStage; nextDate: LocalDate | null } {
  const next = levels[level];
  const nextDate = next ? addDays(payUntil, next.daysAfter) : null;
  if (isHeld) return { stage: 'held', nextDate };
  if (nextDate === null) return { stage: payUntil < today ? 'exhausted' : 'waiting', nextDate };
  return { stage: nextDate <= today ? 'due' : 'waiting', nextDate };
}

/** The way that the level asks for, else the other. Null for a recipient who has neither address. */
export function chooseNoticeWay({ isByLetter }: DunningLevel, hasMail: boolean, hasAddress: boolean): NoticeWay | null {
  if (hasAddress && (isByLetter || !hasMail)) return 'letter';
  return hasMail ? 'mail' : null;
}
