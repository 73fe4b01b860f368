import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  app,
  Menu,
  session,
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions,
} from 'electron';
import { APP_ORIGIN } from './addresses.ts';

/** From the package hunspell-de-de. Windows and macOS check spelling themselves. */
const SYSTEM_DICTIONARY = '/usr/share/hunspell-bdic/de_DE.bdic';

function chooseGerman(): void {
  session.defaultSession.setSpellCheckerLanguages([]);
  session.defaultSession.setSpellCheckerLanguages(['de-DE']);
}

export function checkGermanSpelling(): void {
  if (existsSync(SYSTEM_DICTIONARY)) {
    const folder = join(app.getPath('userData'), 'Dictionaries');
    mkdirSync(folder, { recursive: true });
    copyFileSync(SYSTEM_DICTIONARY, join(folder, 'de-DE-3-0.bdic'));
  }
  // Chromium would fetch a missing dictionary from Google.
  session.defaultSession.setSpellCheckerDictionaryDownloadURL(`${APP_ORIGIN}/admin/assets/`);
  if (process.platform === 'darwin') return;
  chooseGerman();
  // A page is handed the dictionary only when that loads, and not if it was there before the page.
  app.on('web-contents-created', (_, contents) => contents.on('did-finish-load', chooseGerman));
}

/** The context menu of a text field or a selection, with corrections. */
export function offerTextMenu(window: BrowserWindow, place: ContextMenuParams): void {
  const { isEditable, selectionText, misspelledWord, dictionarySuggestions, editFlags } = place;
  if (!isEditable && !selectionText) return;
  const { webContents } = window;
  const corrections: MenuItemConstructorOptions[] = [
    ...dictionarySuggestions.map((word) => ({ label: word, click: () => webContents.replaceMisspelling(word) })),
    {
      label: 'Zum Wörterbuch hinzufügen',
      click: () => webContents.session.addWordToSpellCheckerDictionary(misspelledWord),
    },
    { type: 'separator' },
  ];
  Menu.buildFromTemplate([
    ...(misspelledWord ? corrections : []),
    { role: 'cut', label: 'Ausschneiden', enabled: editFlags.canCut },
    { role: 'copy', label: 'Kopieren', enabled: editFlags.canCopy },
    { role: 'paste', label: 'Einfügen', enabled: editFlags.canPaste },
  ]).popup({ window });
}
