; The installer, for one user and with no need of an administrator. scripts/windows defines VERSION,
; STAGE (the files), FILES and FOLDERS (lists of them), EDIT_PATH, ICON and OUTPUT.
; It takes /S to ask nothing, /NOPATH, /SCREENSAVER, and last /D=FOLDER.
Target amd64-unicode
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Starwheel"
!define DESKTOP_KEY "Control Panel\Desktop"
!define DESIGNER "$INSTDIR\bin\starwheel-designer.exe"
!define SCREENSAVER "$INSTDIR\bin\Starwheel.scr"
!define MENU "$SMPROGRAMS\Starwheel"
!define SPI_SETSCREENSAVETIMEOUT 15
!define SPI_SETSCREENSAVEACTIVE 17

Name Starwheel
OutFile "${OUTPUT}"
BrandingText "Starwheel ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Starwheel"
InstallDirRegKey HKCU "${KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Starwheel
VIAddVersionKey FileDescription "Starwheel's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Starwheel developers"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_SMALLDESC
!define MUI_FINISHPAGE_RUN "${DESIGNER}"
!define MUI_FINISHPAGE_RUN_TEXT "Open the designer"
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RefuseToOverwrite
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Earlier  ; The folder of an earlier installation.

; Inserts the macro ACTION for each name in LIST.
!macro Each LIST ACTION
    !define /redef EACH "!insertmacro ${ACTION}"
    !include "${LIST}"
!macroend

!macro Fail MESSAGE
    MessageBox MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend

; Leaves edit-path's exit status in $0.
!macro EditPath VERB
    InitPluginsDir
    File /oname=$PLUGINSDIR\edit-path.exe "${EDIT_PATH}"
    StrCpy $0 2
    ExecWait '"$PLUGINSDIR\edit-path.exe" ${VERB} "$INSTDIR\bin"' $0
    ${If} $0 > 1
        MessageBox MB_ICONEXCLAMATION "Your PATH could not be changed." /SD IDOK
    ${EndIf}
!macroend

!macro SetSystemParameter NAME VALUE
    System::Call "user32::SystemParametersInfo(i ${NAME}, i ${VALUE}, p 0, i 3)"
!macroend

!macro NoteIfPresent NAME
    IfFileExists "$INSTDIR\${NAME}" 0 +2
    StrCpy $0 "${NAME}"
!macroend

; A file that was there before would be lost, and then removed as one of ours.
Function RefuseToOverwrite
    StrCpy $0 ""
    ${If} $INSTDIR != $Earlier
        !insertmacro Each "${FILES}" NoteIfPresent
        !insertmacro NoteIfPresent uninstall.exe
    ${EndIf}
    ${If} $0 != ""
        !insertmacro Fail "$INSTDIR already has a file called $0. Choose another folder."
    ${EndIf}
FunctionEnd

Section Starwheel ProgramSection
    SectionIn RO
    Call RefuseToOverwrite
    ${If} $Earlier != ""
    ${AndIf} ${FileExists} "$Earlier\uninstall.exe"
        DetailPrint "Removing the earlier version"
        StrCpy $0 2
        ExecWait '"$Earlier\uninstall.exe" /S _?=$Earlier' $0
        ${If} $0 != 0
            !insertmacro Fail "Starwheel is in use. Close it, and any program that has its plugins, then try again."
        ${EndIf}
        Delete "$Earlier\uninstall.exe"
        RMDir $Earlier
    ${EndIf}

    ; These come first, so that an installation that fails part way can be removed.
    SetOutPath $INSTDIR
    ClearErrors
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ${If} ${Errors}
        !insertmacro Fail "$INSTDIR cannot be written to. Choose another folder."
    ${EndIf}
    WriteRegStr HKCU "${KEY}" DisplayName Starwheel
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "${DESIGNER}"
    WriteRegStr HKCU "${KEY}" Publisher "The Starwheel developers"
    WriteRegStr HKCU "${KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1
    SectionGetSize ${ProgramSection} $0
    WriteRegDWORD HKCU "${KEY}" EstimatedSize $0

    File /r "${STAGE}/*"

    ; The designer starts in this folder, and saves there unless it is told otherwise.
    SetOutPath $DOCUMENTS
    CreateDirectory "${MENU}"
    CreateShortcut "${MENU}\Starwheel Designer.lnk" "${DESIGNER}"
    CreateShortcut "${MENU}\Starwheel Studio.lnk" "$INSTDIR\share\starwheel\playground.html"
SectionEnd

Section "Add the starwheel command to PATH" PathSection
    !insertmacro EditPath add
    ${If} $0 == 0
        WriteRegDWORD HKCU "${KEY}" AddedToPath 1
    ${EndIf}
SectionEnd

Section /o "Use as my screensaver" ScreensaverSection
    ReadRegStr $0 HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE
    WriteRegStr HKCU "${KEY}" EarlierScreensaver $0
    ReadRegStr $0 HKCU "${DESKTOP_KEY}" ScreenSaveActive
    WriteRegStr HKCU "${KEY}" EarlierScreenSaveActive $0
    WriteRegStr HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE "${SCREENSAVER}"
    ReadRegStr $0 HKCU "${DESKTOP_KEY}" ScreenSaveTimeOut
    ${If} $0 == ""
        !insertmacro SetSystemParameter ${SPI_SETSCREENSAVETIMEOUT} 600
    ${EndIf}
    !insertmacro SetSystemParameter ${SPI_SETSCREENSAVEACTIVE} 1
SectionEnd

!insertmacro MUI_FUNCTION_DESCRIPTION_BEGIN
    !insertmacro MUI_DESCRIPTION_TEXT ${ProgramSection} "The designer, the studio, the command, the screensaver, the plugins for video editors and the library."
    !insertmacro MUI_DESCRIPTION_TEXT ${PathSection} "Lets you type starwheel in any new terminal."
    !insertmacro MUI_DESCRIPTION_TEXT ${ScreensaverSection} "Takes the place of your screensaver, which comes back if you remove Starwheel."
!insertmacro MUI_FUNCTION_DESCRIPTION_END

Function .onInit
    ; An upgrade starts from the choices that are in force.
    ReadRegStr $Earlier HKCU "${KEY}" InstallLocation
    ${If} $Earlier != ""
        ReadRegDWORD $0 HKCU "${KEY}" AddedToPath
        ${If} $0 != 1
            !insertmacro UnselectSection ${PathSection}
        ${EndIf}
        ReadRegStr $0 HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE
        GetFullPathName $0 $0
        ${If} $0 == "$Earlier\bin\Starwheel.scr"
            !insertmacro SelectSection ${ScreensaverSection}
        ${EndIf}
    ${EndIf}

    ${GetParameters} $0
    ${GetOptions} $0 /NOPATH $1
    ${IfNot} ${Errors}
        !insertmacro UnselectSection ${PathSection}
    ${EndIf}
    ${GetOptions} $0 /SCREENSAVER $1
    ${IfNot} ${Errors}
        !insertmacro SelectSection ${ScreensaverSection}
    ${EndIf}
FunctionEnd

; Windows lets nothing write to a program that is running.
Function un.WaitUntilClosed
    ${DoWhile} ${FileExists} $0
        ClearErrors
        FileOpen $1 $0 a
        ${IfNot} ${Errors}
            FileClose $1
            Return
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$0 is in use. Close the program that has it." /SD IDCANCEL IDRETRY +3
        SetErrorLevel 2
        Abort
    ${Loop}
FunctionEnd

!macro WaitUntilClosed NAME
    StrCpy $0 "$INSTDIR\${NAME}"
    Call un.WaitUntilClosed
!macroend

!macro RemoveFile NAME
    Delete "$INSTDIR\${NAME}"
!macroend

!macro RemoveIfEmpty NAME
    RMDir "$INSTDIR\${NAME}"
!macroend

Section Uninstall
    !insertmacro Each "${FILES}" WaitUntilClosed

    ; The control panel stores the short form of the path.
    ReadRegStr $0 HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE
    GetFullPathName $0 $0
    ${If} $0 == "${SCREENSAVER}"
        ReadRegStr $0 HKCU "${KEY}" EarlierScreensaver
        ${If} $0 == ""
            DeleteRegValue HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE
        ${Else}
            WriteRegStr HKCU "${DESKTOP_KEY}" SCRNSAVE.EXE $0
        ${EndIf}
        ReadRegStr $0 HKCU "${KEY}" EarlierScreenSaveActive
        ${If} $0 == 0
            !insertmacro SetSystemParameter ${SPI_SETSCREENSAVEACTIVE} 0
        ${EndIf}
    ${EndIf}
    ReadRegDWORD $0 HKCU "${KEY}" AddedToPath
    ${If} $0 == 1
        !insertmacro EditPath remove
    ${EndIf}

    Delete "${MENU}\Starwheel Designer.lnk"
    Delete "${MENU}\Starwheel Studio.lnk"
    RMDir "${MENU}"
    !insertmacro Each "${FILES}" RemoveFile
    !insertmacro Each "${FOLDERS}" RemoveIfEmpty
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    DeleteRegKey HKCU "${KEY}"
    SetErrorLevel 0
SectionEnd
