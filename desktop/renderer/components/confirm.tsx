import { Button } from '@blueprintjs/core';
import { atom, useAtom, useSetAtom } from 'jotai';
import type { ReactNode } from 'react';
import { Modal } from './modal.tsx';

export interface Question {
  title: string;
  message: ReactNode;
  /** Defaults to "Ja". */
  confirm?: string;
  /** Defaults to "Nein". */
  cancel?: string;
  intent?: 'primary' | 'danger';
}

const questionAtom = atom<(Question & { answer: (isConfirmed: boolean) => void }) | null>(null);

/** `if (await confirm({ title, message })) ...` */
export function useConfirm(): (question: Question) => Promise<boolean> {
  const ask = useSetAtom(questionAtom);
  return (question) => new Promise((answer) => ask({ ...question, answer }));
}

export function ConfirmDialog(): ReactNode {
  const [question, setQuestion] = useAtom(questionAtom);
  if (!question) return null;
  const { title, message, confirm = 'Ja', cancel = 'Nein', intent = 'primary' } = question;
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
