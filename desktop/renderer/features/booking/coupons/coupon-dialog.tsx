import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CouponInput, type Coupon } from '#common/api/booking/coupons.ts';
import { couponErrors, couponTypeLabels } from '#common/domain/coupons.ts';
import { Controls, ReadOnlyMark } from '#desktop/renderer/features/offers/bookables/read-only.tsx';
import {
  FieldRow,
  FormDialog,
  InstantField,
  MoneyField,
  NumberField,
  optionsOf,
  SelectField,
  TextField,
  useApiMutation,
  useCatchUp,
  usePermissions,
  useSchemaForm,
  useTenantId,
} from '#desktop/renderer/kit.ts';

const NEW_COUPON = { id: '', description: '', type: 'fixed', validFrom: null, validTo: null, version: 0 } as const;

export function CouponDialog({ coupon, onClose }: { coupon?: Coupon; onClose: () => void }): ReactNode {
  const params = { tenantId: useTenantId() };
  const { may } = usePermissions();
  const isReadOnly = coupon !== undefined && !may('manageCoupons', 'update', coupon.ownerUserId);
  const form = useSchemaForm(CouponInput, {
    isReadOnly,
    values: coupon ?? NEW_COUPON,
    check: (values) => ({ ...(values.discount == null && { discount: 'Pflichtfeld' }), ...couponErrors(values) }),
  });
  useCatchUp<CouponInput>(form, coupon);
  const type = useWatch({ control: form.control, name: 'type' });
  const success = coupon ? 'Gutschein gespeichert' : 'Gutschein erstellt';
  const save = useApiMutation('PUT /api/{tenantId}/coupons', { success, failure: false });
  return (
    <FormDialog
      title={isReadOnly ? 'Gutschein' : coupon ? 'Gutschein bearbeiten' : 'Gutschein erstellen'}
      footer={isReadOnly && <ReadOnlyMark />}
      form={form}
      onClose={onClose}
      onSubmit={(body) => save.mutateAsync({ params, body })}
    >
      <Controls>
        <TextField
          name="id"
          readOnly={coupon !== undefined}
          hint="Der Code, den Buchende eingeben. Groß- und Kleinschreibung spielt keine Rolle."
        />
        <TextField name="description" />
        <FieldRow>
          <SelectField name="type" options={optionsOf(couponTypeLabels)} />
          {type === 'percentage' ? (
            <NumberField name="discount" unit="%" isRequired />
          ) : (
            <MoneyField name="discount" isRequired />
          )}
          <NumberField name="maxAmount" isRequired hint={coupon && `Bisher eingelöst: ${coupon.usedAmount}`} />
        </FieldRow>
        <FieldRow>
          <InstantField name="validFrom" />
          <InstantField name="validTo" defaultTime="23:59" hint="Ohne Uhrzeit bis 23:59 Uhr." />
        </FieldRow>
      </Controls>
    </FormDialog>
  );
}
