#!/usr/bin/env bash
# make-icon.sh SVG ICO
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
for size in 16 24 32 48 64 256; do rsvg-convert -w $size -h $size -o "$folder/$size.png" "$1"; done
icotool -c -o "$2" "$folder"/{16,24,32,48,64}.png -r "$folder/256.png"
