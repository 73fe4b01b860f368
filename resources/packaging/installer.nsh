; electron-builder registers a link scheme on macOS and Linux only.
; SHELL_CONTEXT is the machine's registry or the user's, whichever the installation is for.

!define LINK_KEY "Software\Classes\belegwerk"

!macro customInstall
  WriteRegStr SHELL_CONTEXT "${LINK_KEY}" "" "URL:Belegwerk"
  WriteRegStr SHELL_CONTEXT "${LINK_KEY}" "URL Protocol" ""
  WriteRegStr SHELL_CONTEXT "${LINK_KEY}\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" -- "%1"'
!macroend

!macro customUnInstall
  DeleteRegKey SHELL_CONTEXT "${LINK_KEY}"
!macroend
