; The installer, for one user. build.py defines VERSION, STAGE, INSTALLER, ICON and SIDE_PICTURE.
; The family's data is in $LOCALAPPDATA\carioca, which nothing here touches.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
Name Carioca
OutFile "${INSTALLER}"
BrandingText "Carioca ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

; The folder is emptied whole, so it is never one that the user chose.
!define FOLDER "$LOCALAPPDATA\Programs\Carioca"
!define APP_ARGUMENTS "-m carioca_client.cli.app"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Carioca"
!define MAY_QUERY_WAIT_AND_END 0x101001
!define MOST_PROCESSES 16384

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Carioca ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(WhatNext)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenCarioca
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows's own language chooses. The first is for those that are neither.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SpanishInternational
!include words.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Carioca
VIAddVersionKey /LANG=0 FileDescription Carioca
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT"

; NSIS keeps the uninstaller's functions apart, under names that start with "un.".
!macro SharedFunctions UN
  ; Leaves in $R0 a handle to some process of the installed Python, or 0.
  Function ${UN}FindRunning
    StrCpy $R0 0
    IntOp $0 ${MOST_PROCESSES} * 4
    System::Alloc $0
    Pop $1
    System::Call "kernel32::K32EnumProcesses(p r1, i r0, *i .r2)"
    ${DoWhile} $2 > 0
      IntOp $2 $2 - 4
      IntPtrOp $3 $1 + $2
      System::Call "*$3(i .r4)"
      System::Call "kernel32::OpenProcess(i ${MAY_QUERY_WAIT_AND_END}, i 0, i r4) p .r5"
      ${If} $5 P<> 0
        StrCpy $6 ""
        System::Call "kernel32::QueryFullProcessImageNameW(p r5, i 0, w .r6, *i ${NSIS_MAX_STRLEN})"
        ${If} $6 == "$INSTDIR\pythonw.exe"
        ${OrIf} $6 == "$INSTDIR\python.exe"
          StrCpy $R0 $5
          ${Break}
        ${EndIf}
        System::Call "kernel32::CloseHandle(p r5)"
      ${EndIf}
    ${Loop}
    System::Free $1
  FunctionEnd

  ; The app is asked to quit, which tells its guests. Whatever is left is ended by force, which
  ; loses nothing: the server stores each move before anyone sees it.
  Function ${UN}CloseRunning
    Call ${UN}FindRunning
    ${If} $R0 P= 0
      Return
    ${EndIf}
    System::Call "kernel32::CloseHandle(p R0)"
    ${If} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONINFORMATION "$(IsOpen)" /SD IDOK IDCANCEL`
      Quit
    ${EndIf}
    DetailPrint "$(Closing)"
    ExecWait '"$INSTDIR\pythonw.exe" ${APP_ARGUMENTS} --quit'
    ${For} $R1 1 50
      Call ${UN}FindRunning
      ${If} $R0 P= 0
        ${Break}
      ${EndIf}
      System::Call "kernel32::TerminateProcess(p R0, i 1)"
      System::Call "kernel32::WaitForSingleObject(p R0, i 2000)"
      System::Call "kernel32::CloseHandle(p R0)"
    ${Next}
  FunctionEnd

  ; All of it, so that no module of an older version is left to be imported.
  Function ${UN}RemoveProgram
    Call ${UN}CloseRunning
    SetOutPath $TEMP  ; Windows will not remove the current folder
    ${Do}
      RMDir /r $INSTDIR
      ${IfNot} ${FileExists} "$INSTDIR\*.dll"
      ${AndIfNot} ${FileExists} "$INSTDIR\packages\*.*"
        ${Break}
      ${EndIf}
      ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(InUse)" /SD IDCANCEL IDCANCEL`
        Abort
      ${EndIf}
    ${Loop}
  FunctionEnd
!macroend
!insertmacro SharedFunctions ""
!insertmacro SharedFunctions "un."

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
  ; A second double-click would have two installers emptying and filling one folder.
  System::Call 'kernel32::CreateMutexW(p 0, i 0, w "CariocaInstaller") ?e'
  Pop $0
  ${If} $0 = 183  ; ERROR_ALREADY_EXISTS
    Abort
  ${EndIf}
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function OpenCarioca
  ExecShell open "$SMPROGRAMS\Carioca.lnk"
FunctionEnd

Section
  Call RemoveProgram
  SetOutPath $INSTDIR
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; Where the shortcuts start. A browser that the app opens would hold on to $INSTDIR.
  SetOutPath $PROFILE
  !macro Shortcut PLACE
    CreateShortcut "${PLACE}\Carioca.lnk" "$INSTDIR\pythonw.exe" "${APP_ARGUMENTS}" \
      "$INSTDIR\carioca.ico" 0 SW_SHOWNORMAL "" "$(About)"
  !macroend
  !insertmacro Shortcut $SMPROGRAMS
  !insertmacro Shortcut $DESKTOP

  SectionGetSize 0 $0
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Carioca
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\carioca.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  Call un.RemoveProgram
  Delete "$SMPROGRAMS\Carioca.lnk"
  Delete "$DESKTOP\Carioca.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
