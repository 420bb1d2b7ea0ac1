; Needs VERSION, BUNDLE (the folder to install), ICON, REMOVALS (see make-bundle.sh) and OUTPUT.
Target amd64-unicode
!include MUI2.nsh

Name Lumpsmith
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define CLASSES Software\Classes
!define UNINSTALL Software\Microsoft\Windows\CurrentVersion\Uninstall\Lumpsmith
!define SHCNE_ASSOCCHANGED 0x08000000

InstallDir "$LOCALAPPDATA\Programs\Lumpsmith"
InstallDirRegKey HKCU ${UNINSTALL} InstallLocation

VIProductVersion ${VERSION}.0
VIAddVersionKey ProductName Lumpsmith
VIAddVersionKey FileDescription "Lumpsmith installer"
VIAddVersionKey FileVersion ${VERSION}
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\lumpsmith.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program's files can be neither replaced nor removed. gdbus.exe outlives the editor by a
; few seconds.
!macro WaitForExit
  StrCpy $1 0
  ${Do}
    ${IfNotThen} ${FileExists} "$INSTDIR\libglib-2.0-0.dll" ${|} ${Break} ${|}
    ClearErrors
    FileOpen $0 "$INSTDIR\libglib-2.0-0.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    IntOp $1 $1 + 1
    ${If} $1 <= 30
      Sleep 1000
      ${Continue}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Lumpsmith is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro WaitForExit
  ; An older version may have files that this one lacks.
  ${If} ${FileExists} "$INSTDIR\lumpsmith.exe"
  ${AndIf} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${BUNDLE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Lumpsmith.lnk" "$INSTDIR\lumpsmith.exe"

  ; This adds to "Open with", and leaves the user's choice of program as it is.
  WriteRegStr HKCU ${CLASSES}\Lumpsmith.Archive "" "Game archive"
  WriteRegStr HKCU ${CLASSES}\Lumpsmith.Archive\DefaultIcon "" "$INSTDIR\lumpsmith.exe,0"
  WriteRegStr HKCU ${CLASSES}\Lumpsmith.Archive\shell\open\command "" '"$INSTDIR\lumpsmith.exe" "%1"'
  WriteRegStr HKCU ${CLASSES}\.wad\OpenWithProgids Lumpsmith.Archive ""
  WriteRegStr HKCU ${CLASSES}\.pk3\OpenWithProgids Lumpsmith.Archive ""

  WriteRegStr HKCU ${UNINSTALL} DisplayName Lumpsmith
  WriteRegStr HKCU ${UNINSTALL} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${UNINSTALL} DisplayIcon "$INSTDIR\lumpsmith.exe"
  WriteRegStr HKCU ${UNINSTALL} InstallLocation $INSTDIR
  WriteRegStr HKCU ${UNINSTALL} UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU ${UNINSTALL} NoModify 1
  WriteRegDWORD HKCU ${UNINSTALL} NoRepair 1
  !insertmacro TellExplorer
SectionEnd

!macro Forget EXTENSION
  DeleteRegValue HKCU ${CLASSES}\${EXTENSION}\OpenWithProgids Lumpsmith.Archive
  DeleteRegKey /ifempty HKCU ${CLASSES}\${EXTENSION}\OpenWithProgids
  DeleteRegKey /ifempty HKCU ${CLASSES}\${EXTENSION}
!macroend

; Settings and unsaved work stay, and so does any file that the user put in the folder.
Section Uninstall
  !insertmacro WaitForExit
  ; A program that has just ended lets go of its files one by one.
  Sleep 2000
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Lumpsmith.lnk"
  ; The cache, which lies beside the unsaved work.
  RMDir /r "$LOCALAPPDATA\lumpsmith\catalogues"
  RMDir /r "$LOCALAPPDATA\lumpsmith\downloads"
  RMDir /r "$LOCALAPPDATA\lumpsmith\dragged"
  RMDir /r "$LOCALAPPDATA\lumpsmith\packs"
  RMDir /r "$LOCALAPPDATA\lumpsmith\previews"
  RMDir "$LOCALAPPDATA\lumpsmith"

  !insertmacro Forget .wad
  !insertmacro Forget .pk3
  DeleteRegKey HKCU ${CLASSES}\Lumpsmith.Archive
  DeleteRegKey HKCU ${UNINSTALL}
  !insertmacro TellExplorer
SectionEnd
