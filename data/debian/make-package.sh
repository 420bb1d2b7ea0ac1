#!/usr/bin/env bash
# make-package.sh BUILD: makes a .deb in BUILD, a Meson build folder whose prefix is /usr.
set -euo pipefail
umask 022

source=$(realpath "$(dirname "$0")/../..")
cd "$1"
root=$PWD/debian/lumpsmith
rm -rf debian
meson install --quiet --strip --destdir "$root"

docs=$root/usr/share/doc/lumpsmith
install -Dm644 "$source/LICENSE" "$docs/copyright"
cp -r "$source/README.md" "$source/CHANGELOG.md" "$source/docs" "$docs"
gzip -9n "$root"/usr/share/man/man1/*

# dpkg-shlibdeps wants to find a source package around it.
mkdir "$root/DEBIAN"
printf 'Source: lumpsmith\n\nPackage: lumpsmith\nArchitecture: any\n' >debian/control
mapfile -t binaries < <(find "$root/usr/bin" "$root/usr/lib" -type f -executable)
depends=$(dpkg-shlibdeps -O --warnings=0 "${binaries[@]}" | sed 's/^shlibs:Depends=//')

version=$(app/lump --version | cut -d' ' -f2)
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
  -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/" -e "s#@DEPENDS@#$depends#" \
  "$source/data/debian/control.in" >"$root/DEBIAN/control"
dpkg-deb --root-owner-group --build "$root" .
