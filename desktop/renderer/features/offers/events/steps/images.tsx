import { uniq } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import { SortableList } from '#desktop/renderer/components/form/list-field.tsx';
import { FileChooser } from '#desktop/renderer/features/platform/files/file-chooser.tsx';
import { scaledPicture, storedNameOf } from '#desktop/renderer/features/platform/files/links.ts';
import { Field } from '#desktop/renderer/kit.ts';

export function ImagesStep(): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  return (
    <Field<string[]> name="images" hasOwnLabel>
      {({ value, onChange }) => {
        const links = uniq(value ?? []);
        return (
          <div className="stack">
            <SortableList
              noun="Bild"
              keys={links}
              onAdd={() => setChoosing(true)}
              onRemove={(index) => onChange(links.toSpliced(index, 1))}
              onMove={(from, to) => onChange(links.toSpliced(from, 1).toSpliced(to, 0, ...links.slice(from, from + 1)))}
            >
              {(index) => {
                const link = links[index] ?? '';
                return (
                  <div className="row event-image">
                    <img src={scaledPicture(link, 160)} alt="" />
                    <span className="grow ellipsis">{storedNameOf(link) ?? link}</span>
                  </div>
                );
              }}
            </SortableList>
            {isChoosing && (
              <FileChooser
                kind="picture"
                onChoose={({ link }) => onChange(uniq([...links, link]))}
                onDeleted={({ link }) => onChange(links.filter((other) => other !== link))}
                onClose={() => setChoosing(false)}
              />
            )}
          </div>
        );
      }}
    </Field>
  );
}
