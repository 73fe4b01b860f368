import { Button } from '@blueprintjs/core';
import { atom, useAtom, useSetAtom } from 'jotai';
import type { ReactNode } from 'react';
import { Modal } from './modal.tsx';

export interface Question {
  title: string;
  message: ReactNode;
  /** The verb of what will happen. */
  confirm: string;
  /** Defaults to "Abbrechen". */
  cancel?: string;
  intent?: 'primary' | 'danger';
}

/** Deleting is always asked in these words, and answered with "Ja" or "Nein". `what` is in the accusative. */
export const deletionQuestion = (title: string, what: string, consequence = ''): Question => ({
  title,
  message: `Sind Sie sicher, dass Sie ${what} löschen wollen? ${consequence}`,
  confirm: 'Ja',
  cancel: 'Nein',
  intent: 'danger',
});

const questionAtom = atom<(Question & { answer: (isConfirmed: boolean) => void }) | null>(null);

/** `if (await confirm({ title, message, confirm })) ...` */
export function useConfirm(): (question: Question) => Promise<boolean> {
  const ask = useSetAtom(questionAtom);
  return (question) => new Promise((answer) => ask({ ...question, answer }));
}

export function ConfirmDialog(): ReactNode {
  const [question, setQuestion] = useAtom(questionAtom);
  if (!question) return null;
  const { title, message, confirm, cancel = 'Abbrechen', intent = 'primary' } = question;
  const answer = (isConfirmed: boolean) => (): void => {
    setQuestion(null);
    question.answer(isConfirmed);
  };
  // A stray Enter must not destroy anything.
  const focused = (isFocused: boolean): object => (isFocused ? { 'data-autofocus': true } : {});
  const footer = (
    <>
      <Button text={cancel} onClick={answer(false)} {...focused(intent === 'danger')} />
      <Button text={confirm} intent={intent} onClick={answer(true)} {...focused(intent !== 'danger')} />
    </>
  );
  return (
    <Modal title={title} size="small" onClose={answer(false)} footer={footer}>
      {message}
    </Modal>
  );
}
