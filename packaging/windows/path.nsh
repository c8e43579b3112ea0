; Puts bib.exe on the user's PATH for as long as the app is installed.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

; SIGN is + to add the app's folder, or - to remove it.
!macro EditPath SIGN
  ReadRegStr $0 HKCU "Environment" "Path"
  StrLen $1 "$0;;;$INSTDIR"
  IntOp $1 $1 + 1
  ; NSIS cuts a long string short, and reads a longer value as empty. Writing either back would destroy the PATH.
  ${If} $0 != ""
  ${AndIf} $1 < ${NSIS_MAX_STRLEN}
    ${WordAdd} "$0" ";" "${SIGN}$INSTDIR" $0
    WriteRegExpandStr HKCU "Environment" "Path" "$0"
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  ${Else}
    DetailPrint "The PATH was left as it is. bib.exe is in $INSTDIR"
  ${EndIf}
!macroend

!macro NSIS_HOOK_POSTINSTALL
  !insertmacro EditPath +
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  !insertmacro EditPath -
!macroend
