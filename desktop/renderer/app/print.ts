import { bridge } from '../platform/index.ts';
import { toast } from './toast.tsx';

/** Prints the current screen without menu, toolbar and anything of the class `no-print`. */
export async function printScreen(): Promise<void> {
  window.print();
  // Without a printer Electron opens no dialog, and reports nothing.
  if ((await bridge?.hasPrinter()) === false)
    toast.warning('Kein Drucker gefunden', 'Auf diesem Computer ist kein Drucker eingerichtet.');
}

/** The same without a dialog, on the default printer. A browser cannot do without its dialog. */
export async function printAtOnce(): Promise<void> {
  if (!bridge || !(await bridge.hasPrinter())) return printScreen();
  if (!(await bridge.printAtOnce()))
    toast.warning('Nicht gedruckt', 'Der Standarddrucker hat den Auftrag nicht angenommen.');
}
