import { Button, InputGroup, type IconName } from '@blueprintjs/core';
import { EditorContent, useEditor, useEditorState, type ChainedCommands, type Editor } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { useEffect, useState, type ReactNode } from 'react';
import { Field, type Binding, type FieldProps } from './field.tsx';
import './rich-text-field.css';

/** Only what the server's sanitiser lets through. */
const extensions = [
  StarterKit.configure({
    code: false,
    codeBlock: false,
    trailingNode: false,
    heading: { levels: [2, 3, 4] },
    link: { openOnClick: false, defaultProtocol: 'https' },
  }),
];

const formats: { name: string; label: string; icon: IconName; toggle: (chain: ChainedCommands) => ChainedCommands }[] =
  [
    { name: 'bold', label: 'Fett', icon: 'bold', toggle: (chain) => chain.toggleBold() },
    { name: 'italic', label: 'Kursiv', icon: 'italic', toggle: (chain) => chain.toggleItalic() },
    { name: 'underline', label: 'Unterstrichen', icon: 'underline', toggle: (chain) => chain.toggleUnderline() },
    { name: 'heading', label: 'Überschrift', icon: 'header', toggle: (chain) => chain.toggleHeading({ level: 3 }) },
    { name: 'bulletList', label: 'Aufzählung', icon: 'properties', toggle: (chain) => chain.toggleBulletList() },
    { name: 'orderedList', label: 'Nummerierung', icon: 'numbered-list', toggle: (chain) => chain.toggleOrderedList() },
  ];

function hrefOf(typed: string): string {
  if (/^(https?|mailto|tel):/i.test(typed)) return typed;
  return /^[^/]+@/.test(typed) ? `mailto:${typed}` : `https://${typed}`;
}

function LinkInput({ editor, onDone }: { editor: Editor; onDone: () => void }): ReactNode {
  const [address, setAddress] = useState(String(editor.getAttributes('link').href ?? ''));

  function apply(): void {
    const text = address.trim();
    const chain = editor.chain().focus().extendMarkRange('link');
    const attrs = { href: hrefOf(text) };
    if (!text) chain.unsetLink();
    else if (editor.state.selection.empty && !editor.isActive('link'))
      chain.insertContent({ type: 'text', text, marks: [{ type: 'link', attrs }] });
    else chain.setLink(attrs);
    chain.run();
    onDone();
  }

  return (
    <InputGroup
      autoFocus
      size="small"
      className="grow"
      aria-label="Adresse des Links"
      placeholder="www.musterstadt.example"
      value={address}
      onValueChange={setAddress}
      onKeyDown={(event) => {
        if (event.key !== 'Enter') return;
        event.preventDefault();
        apply();
      }}
      rightElement={<Button variant="minimal" text="Übernehmen" onClick={apply} />}
    />
  );
}

const htmlOf = (editor: Editor): string => (editor.isEmpty ? '' : editor.getHTML());

function RichTextInput({ value, onChange, label, control }: Binding<string>): ReactNode {
  const [isLinking, setLinking] = useState(false);
  const attributes = {
    id: control.id,
    role: 'textbox',
    'aria-multiline': 'true',
    'aria-label': label,
    'aria-describedby': control['aria-describedby'],
  };
  const editor = useEditor({
    extensions,
    content: value,
    injectCSS: false,
    editable: !control.disabled,
    editorProps: { attributes },
    onUpdate: (update) => onChange(htmlOf(update.editor)),
  });
  const active = useEditorState({
    editor,
    selector: () => [...formats.map(({ name }) => name), 'link'].filter((name) => editor.isActive(name)),
  });
  // The form can be reset from outside.
  useEffect(() => {
    if (!editor.isDestroyed && !editor.isFocused && (value ?? '') !== htmlOf(editor))
      editor.commands.setContent(value ?? '', { emitUpdate: false });
  }, [editor, value]);

  const tool = (title: string, icon: IconName, isActive: boolean, run: () => unknown): ReactNode => (
    <Button
      key={title}
      size="small"
      variant="minimal"
      {...{ icon, title, active: isActive, 'aria-label': title, 'aria-pressed': isActive }}
      disabled={control.disabled}
      onMouseDown={(event) => event.preventDefault()}
      onClick={run}
    />
  );
  return (
    <div className="rich-text">
      <div role="group" aria-label={`Formatierung für ${label}`}>
        {formats.map(({ name, label: title, icon, toggle }) =>
          tool(title, icon, active.includes(name), () => toggle(editor.chain().focus()).run()),
        )}
        {tool('Link', 'link', isLinking || active.includes('link'), () => setLinking(!isLinking))}
        {isLinking && <LinkInput editor={editor} onDone={() => setLinking(false)} />}
      </div>
      <EditorContent editor={editor} />
    </div>
  );
}

/** Holds HTML. It is not in `kit.ts`, so that only the screens that use it load the editor. */
export function RichTextField(field: FieldProps): ReactNode {
  return <Field<string> {...field}>{(binding) => <RichTextInput {...binding} />}</Field>;
}
