import { Button } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import { discardQuestion, useUnsavedGuard } from '../../app/navigation.ts';
import { useConfirm } from '../confirm.tsx';
import { ModalFrame, type ModalProps } from '../modal.tsx';
import { Form, FormSummary, SubmitButton, type FormProps } from './form.tsx';

interface FormDialogProps<Values extends FieldValues> extends FormProps<Values>, Pick<ModalProps, 'title' | 'size'> {
  /** Also called once `onSubmit` has succeeded. */
  onClose: () => void;
  submitText?: string;
  intent?: 'primary' | 'danger';
  /** At the start of the footer, such as a total or a further button. */
  footer?: ReactNode;
}

/** A form in a dialog. It is open for as long as it is rendered, and asks before it discards changes. */
export function FormDialog<Values extends FieldValues>(props: FormDialogProps<Values>): ReactNode {
  const { form, title, size, onClose, submitText, intent, footer, children } = props;
  const confirm = useConfirm();
  useUnsavedGuard(form.hasChanges);

  async function cancel(): Promise<void> {
    if (!form.hasChanges() || (await confirm(discardQuestion))) onClose();
  }

  async function save(values: Values): Promise<void> {
    await props.onSubmit(values);
    onClose();
  }

  return (
    <ModalFrame title={title} size={size} className={props.className} onClose={() => void cancel()}>
      <Form form={form} onSubmit={save} className="fill">
        <div className="modal-body stack">{children}</div>
        <div className="modal-footer">
          <FormSummary />
          <div className="row grow">{footer}</div>
          <Button text={form.status.isReadOnly ? 'Schließen' : 'Abbrechen'} onClick={() => void cancel()} />
          <SubmitButton text={submitText} intent={intent} />
        </div>
      </Form>
    </ModalFrame>
  );
}
