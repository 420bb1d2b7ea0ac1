#!/usr/bin/env bash
# make-bundle.sh BUILD PREFIX: gathers BUILD/Lumpsmith, which runs from any folder, from a Meson
# build for Windows and the libraries in PREFIX.
set -euo pipefail
shopt -s nullglob

source=$(realpath "$(dirname "$0")/../..")
prefix=$(realpath "$2")
host=x86_64-w64-mingw32
cd "$1"
bundle=$PWD/Lumpsmith
share=$bundle/share

rm -rf "$bundle"
meson install --quiet --no-rebuild --destdir "$bundle"
# The import libraries and the header are only for building plug-ins.
find "$bundle" -name "*.dll.a" -delete
rm -rf "${bundle:?}"/{include,lib}
cp "$prefix"/bin/{gdbus,gspawn-win64-helper{,-console},zdbsp}.exe "$bundle"

# add_libraries FILE…: the DLLs that these need, and theirs in turn. Any other is Windows' own.
add_libraries() {
  local name folder
  for name in $($host-objdump -p "$@" | sed -n 's/^\tDLL Name: //p' | sort -u); do
    for folder in "$prefix/bin" "/usr/$host/lib" /usr/lib/gcc/"$host"/*-posix; do
      if [[ -f $folder/$name && ! -f $bundle/$name ]]; then
        cp "$folder/$name" "$bundle"
        add_libraries "$bundle/$name"
      fi
    done
  done
}
add_libraries "$bundle"/*.{exe,dll} "$bundle"/plugins/*.dll
$host-strip "$bundle"/*.{exe,dll} "$bundle"/plugins/*.dll

mkdir -p "$share"/{glib-2.0/schemas,soundfonts}
cp "$prefix"/share/glib-2.0/schemas/*.xml "$share/glib-2.0/schemas"
glib-compile-schemas "$share/glib-2.0/schemas"
rm "$share"/glib-2.0/schemas/*.xml
cp -r "$prefix/share/gtksourceview-5" "$share"
cp /usr/share/sounds/sf2/TimGM6mb.sf2 "$share/soundfonts"

# Nothing in the bundle reads SVG. Of the stock icons, only those that our code names are taken.
mapfile -t stock < <(grep -rhoE '[a-z-]+-symbolic' "$source"/{app,ui} | sort -u | sed 's/.*/\/&.svg/' |
  grep -Ff - <(find /usr/share/icons/Adwaita -name '*.svg'))
sizes=(16 32 128)
for size in "${sizes[@]}"; do
  mkdir -p "icons/$size"
  for icon in "${stock[@]}" "$prefix"/icons/*.svg "$source"/icons/scalable/*/*.svg; do
    name=$(basename "$icon" .svg)
    if [[ $name != *-symbolic ]]; then
      rsvg-convert -w "$size" -h "$size" -o "icons/$size/$name.png" "$icon"
    elif [[ $icon -nt icons/$size/$name.symbolic.png ]]; then
      gtk4-encode-symbolic-svg -o "icons/$size" "$icon" "${size}x$size"
    fi
  done
done
mkdir "$share/icons"
cp -r icons "$share/icons/Adwaita"
{
  printf '[Icon Theme]\nName=Adwaita\nDirectories=%s\n' "$(IFS=, && echo "${sizes[*]}")"
  for size in "${sizes[@]}"; do printf '[%s]\nSize=%s\nType=Fixed\n' "$size" "$size"; done
} >"$share/icons/Adwaita/index.theme"

cp docs/manual.html "$source/CHANGELOG.md" "$bundle"
cp -r "$prefix/licences" "$bundle"
install -D "$source/LICENSE" "$bundle/licences/lumpsmith/LICENSE"
for package in libz-mingw-w64 mingw-w64-common gcc-mingw-w64-base adwaita-icon-theme \
  timgm6mb-soundfont; do
  install -D "/usr/share/doc/$package/copyright" "$bundle/licences/$package/copyright"
done
cp -rL /usr/share/common-licenses "$bundle/licences"
{
  echo "The libraries were built from these Debian source packages by data/windows/libraries.sh,"
  echo "which is part of Lumpsmith's source. Each is kept at https://snapshot.debian.org/."
  echo
  (cd "$prefix/../sources" && printf '%s\n' *.dsc)
} >"$bundle/licences/SOURCES.txt"
