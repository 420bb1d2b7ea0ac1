#!/usr/bin/env bash
# make-packages.sh BUILD: packs BUILD/Lumpsmith as a .zip and as an installer.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
cd "$1"
version=$(meson introspect --projectinfo . | sed 's/.*"version": "\([^"]*\)".*/\1/')
name=lumpsmith-$version-windows

rm -f "$name.zip"
zip -qr "$name.zip" Lumpsmith

# The uninstaller names each file, so that it removes nothing else.
# shellcheck disable=SC2016  # NSIS fills this in
find Lumpsmith -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
  -printf ' "$INSTDIR/%P"\n' | tr / '\134' >removals.nsh
makensis -V2 -WX "-DVERSION=$version" "-DBUNDLE=$PWD/Lumpsmith" "-DREMOVALS=$PWD/removals.nsh" \
  "-DICON=$PWD/data/windows/lumpsmith.ico" "-DOUTPUT=$PWD/$name-setup.exe" "$here/installer.nsi"
ls "$PWD/$name"{.zip,-setup.exe}
