# shellcheck shell=bash
# start_wine PREFIX TEMP KEYBOARD: makes a Wine prefix, with the DLL that keyboard.c builds.
start_wine() {
  export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=' \
    LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  # Wine's own processes would otherwise inherit some test's pipe, and hold it open.
  wineserver -p </dev/null &>/dev/null
  wineboot -i </dev/null &>/dev/null
  cp "$3" "$WINEPREFIX/drive_c/windows/system32/keyboard.dll"
  wine reg add 'HKLM\SYSTEM\CurrentControlSet\Control\Keyboard Layouts\00000409' \
    /v 'Layout File' /d keyboard.dll /f >/dev/null
  # Linux's programs must find the tests' files too.
  wine reg add 'HKCU\Environment' /v TEMP /d "Z:${2//\//\\}" /f >/dev/null
  wine reg add 'HKCU\Software\Wine\WineDbg' /v ShowCrashDialog /t REG_DWORD /d 0 /f >/dev/null
}
