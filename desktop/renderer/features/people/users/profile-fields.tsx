import type { ReactNode } from 'react';
import { FieldRow, TextField } from '#desktop/renderer/kit.ts';

export function NameFields(): ReactNode {
  return (
    <FieldRow>
      <TextField name="firstName" />
      <TextField name="lastName" />
    </FieldRow>
  );
}

export function ContactFields(): ReactNode {
  return (
    <>
      <FieldRow>
        <TextField name="company" />
        <TextField name="phone" />
      </FieldRow>
      <TextField name="address" />
      <FieldRow>
        <TextField name="zipCode" />
        <TextField name="city" />
      </FieldRow>
    </>
  );
}
