import { Button, ButtonGroup } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { levels, type Area, type Grants, type Level } from '#common/domain/permissions.ts';
import { areaLabels, levelLabels } from '#common/domain/role-labels.ts';
import { SwitchField } from '#desktop/renderer/kit.ts';

/** Tenants are managed by their owners alone, so this block is only displayed. */
const DISPLAYED_ONLY: Area = 'manageTenants';

interface Props {
  areas: readonly Area[];
  mayTick: (area: Area, level: Level) => boolean;
}

export function PermissionGrid({ areas, mayTick }: Props): ReactNode {
  const { setValue } = useFormContext<Grants>();
  function setAll(area: Area, isOn: boolean): void {
    for (const level of levels) setValue(`${area}.${level}`, isOn && mayTick(area, level), { shouldDirty: true });
  }

  return (
    <table className="permission-grid">
      <thead>
        <tr>
          <th scope="col">Berechtigungen</th>
          {levels.map((level) => (
            <th key={level} scope="col">
              {levelLabels[level]}
            </th>
          ))}
          <th scope="col">
            <span className="visually-hidden">Ganze Zeile</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {areas.map((area) => (
          <tr key={area}>
            <th scope="row">{areaLabels[area]}</th>
            {levels.map((level) => (
              <td key={level}>
                <SwitchField
                  isCheckbox
                  isLabelHidden
                  name={`${area}.${level}`}
                  label={`${areaLabels[area]}: ${levelLabels[level]}`}
                  disabled={area === DISPLAYED_ONLY || !mayTick(area, level)}
                />
              </td>
            ))}
            <td>
              {area === DISPLAYED_ONLY ? (
                <span className="muted">nur Besitzer</span>
              ) : (
                <ButtonGroup size="small" variant="minimal">
                  <Button text="Alle" aria-label={`Alle: ${areaLabels[area]}`} onClick={() => setAll(area, true)} />
                  <Button text="Keine" aria-label={`Keine: ${areaLabels[area]}`} onClick={() => setAll(area, false)} />
                </ButtonGroup>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
