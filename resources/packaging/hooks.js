/** electron-builder loads this file itself, so it is plain JavaScript, and finds each hook by its name. */

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

/** Runs WINDOWS_SIGN_COMMAND with the file as its last argument. */
export function sign({ path }) {
  const { status } = spawnSync(`${process.env.WINDOWS_SIGN_COMMAND} "${path}"`, { shell: true, stdio: 'inherit' });
  // The command is not repeated, since it may hold a PIN.
  if (status !== 0) throw new Error(`WINDOWS_SIGN_COMMAND ended with ${status} for ${path}.`);
}

const LINK_KEY = String.raw`Root="HKLM" Key="Software\Classes\belegwerk`;
const LINK_COMPONENT = String.raw`
      <Component Id="LinkScheme" Guid="*">
        <RegistryValue ${LINK_KEY}" Type="string" Value="URL:Belegwerk" KeyPath="yes"/>
        <RegistryValue ${LINK_KEY}" Type="string" Name="URL Protocol" Value=""/>
        <RegistryValue ${LINK_KEY}\shell\open\command" Type="string" Value="&quot;[APPLICATIONFOLDER]Belegwerk.exe&quot; -- &quot;%1&quot;"/>
      </Component>
    `;

/** Makes the MSI register `belegwerk://`, as `installer.nsh` does for the other installer. */
export function msiProjectCreated(projectFile) {
  const project = readFileSync(projectFile, 'utf8');
  const end = project.lastIndexOf('</ComponentGroup>');
  if (end < 0) throw new Error('The MSI project has no component group to register belegwerk:// in.');
  writeFileSync(projectFile, project.slice(0, end) + LINK_COMPONENT + project.slice(end));
}
