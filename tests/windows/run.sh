#!/usr/bin/env bash
# run.sh BUILD PREFIX [NAME…]: tests a build for Windows in a new Wine prefix. A NAME is "editor",
# or a program such as core-zip.
set -euo pipefail
[[ -n ${HAS_OWN_DISPLAY:-} ]] || HAS_OWN_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x800x24' "$0" "$@"

here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
libraries=$(realpath "$2")/bin
names=("${@:3}")
((${#names[@]})) || mapfile -t names < <(basename -s .exe "$build"/tests/{core,cli}-*.exe && echo editor)
work=$(mktemp -d)
# shellcheck source=tests/windows/wine.sh
source "$here/wine.sh"
trap 'wineserver -k; wineserver -w; rm -rf "$work"' EXIT
start_wine "$work/wine" "$work" "$build/tests/keyboard.dll"

as_windows() { echo "Z:${1//\//\\}"; }

# wait_for COMMAND…
wait_for() {
  local end=$((SECONDS + 120))
  until "$@" &>/dev/null; do
    ((SECONDS < end)) || { echo "Gave up waiting for: $*" && return 1; }
    sleep 0.5
  done
}

test_program() {
  local skips
  mapfile -t skips < <(sed -n 's/^\(\/[^ ]*\).*/-s\n\1/p' "$here/skipped.txt")
  LUMP_EXE=$build/Lumpsmith/lump.exe LUMP=$(as_windows "$build/Lumpsmith/lump.exe") \
    LUMP_FROM_LINUX=$here/lump.sh WINEPATH="$(as_windows "$build/Lumpsmith");$(as_windows "$libraries")" \
    G_TEST_SRCDIR=$(as_windows "$here/../..") G_TEST_BUILDDIR=$(as_windows "$build") \
    G_DEBUG=fatal-warnings \
    timeout 1800 wine "$build/tests/$1.exe" "${skips[@]}"
}

type_and_save() {
  xdotool mousemove --window "$1" 800 300 sleep 1 mousemove_relative 0 100 click 1 sleep 2
  xdotool type --delay 100 typed
  xdotool key ctrl+s
  sleep 2
  unzip -p 世界.pk3 notes.txt | grep '^first.*typed'
}

is_unregistered() { ! wine reg query 'HKCU\Software\Classes' /s | grep Lumpsmith; }

test_editor() {
  local installed=$WINEPREFIX/drive_c/Tools
  cd "$work"
  printf first >notes.txt
  zip -q 世界.pk3 notes.txt
  wine "$build"/lumpsmith-*-setup.exe /S '/D=C:\Tools'
  wine reg query 'HKCU\Software\Classes\.pk3\OpenWithProgids' | grep Lumpsmith
  find "$WINEPREFIX" -name Lumpsmith.lnk | grep 'Start Menu'

  openbox &>/dev/null &
  wine "$installed/lumpsmith.exe" 世界.pk3 --select notes.txt &
  local editor=$!
  wait_for xdotool search --onlyvisible --name 世界
  sleep 10
  wait_for type_and_save "$(xdotool search --onlyvisible --name 世界)"
  xdotool key ctrl+q
  timeout 60 tail --pid $editor -f /dev/null
  wait $editor

  local folders=("$WINEPREFIX"/drive_c/users/"$(id -un)"/AppData/Local/lumpsmith/{previews,recovery})
  mkdir -p "${folders[@]}"
  wine "$installed/uninstall.exe" /S
  wait_for test ! -e "$installed"
  wait_for is_unregistered
  [[ -z $(find "$WINEPREFIX" -name Lumpsmith.lnk) ]]
  [[ ! -e ${folders[0]} && -d ${folders[1]} ]]
}

failures=0
mkdir -p "$build/test-logs"
set +e
for name in "${names[@]}"; do
  log=$build/test-logs/$name.txt
  (
    set -e
    if [[ $name == editor ]]; then test_editor; else test_program "$name"; fi
  ) </dev/null &>"$log"
  # shellcheck disable=SC2181  # as a condition, it would go on after an error
  if (($? == 0)); then
    echo "$name: passed"
  else
    failures=$((failures + 1))
    echo "$name: FAILED, see $log"
    tail -n 4 "$log" | cut -c1-400
  fi
done
echo "$failures of ${#names[@]} failed"
((failures == 0))
