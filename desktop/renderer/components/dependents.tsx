import { Callout } from '@blueprintjs/core';
import { toast } from '../app/toast.tsx';
import { useConfirm, type Question } from './confirm.tsx';
import './dependents.css';

/** Asks before a deletion, and names what depends on the record. Without that list it does not ask, and answers no. */
export function useConfirmWithDependents(): (question: Question, loading: Promise<string[]>) => Promise<boolean> {
  const confirm = useConfirm();
  return async (question, loading) => {
    const dependents = await loading.catch((error: unknown) => {
      toast.problem(error);
      return null;
    });
    if (!dependents) return false;
    const message = (
      <div className="stack">
        <div>{question.message}</div>
        {dependents.length > 0 && (
          <Callout compact intent="warning" icon={null}>
            <ul className="dependents" aria-label="Folgen">
              {dependents.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </Callout>
        )}
      </div>
    );
    return confirm({ ...question, message });
  };
}
