#!/usr/bin/env bash
# make-manual.sh LOWDOWN OUTPUT DEPFILE: joins README.md and the pages that it lists into the one
# HTML file that Help shows.
set -euo pipefail
lowdown=$1 docs=$(dirname "$0")
mapfile -t pages < <(grep -oE '\]\([a-z-]+\.md\)' "$docs/README.md" | tr -d '()]' | awk '!seen[$0]++')

print_page() {
  local page=${1%.md} line
  echo "<section id=\"$page\">"
  "$lowdown" --html-no-skiphtml --out-no-smarty "$docs/$1" |
    sed -E "s/(<h[1-6] id=\")/\1$page-/; s/href=\"#/href=\"#$page-/g
            s/href=\"([A-Za-z-]+)\.md#/href=\"#\1-/g; s/href=\"([A-Za-z-]+)\.md\"/href=\"#\1\"/g" |
    while IFS= read -r line; do
      [[ ! $line =~ (.*src=\")([^\"]+\.png)(.*) ]] ||
        line=${BASH_REMATCH[1]}"data:image/png;base64,$(base64 -w0 "$docs/${BASH_REMATCH[2]}")${BASH_REMATCH[3]}"
      printf '%s\n' "$line"
    done
  echo '<p><a href="#README">Contents</a></p></section>'
}

{
  echo '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Lumpsmith Manual</title><style>'
  cat "$docs/manual.css"
  echo '</style>'
  for page in README.md "${pages[@]}"; do print_page "$page"; done
} >"$2"

{
  printf '%s:' "$2"
  for file in "$docs"/{README.md,manual.css} "${pages[@]/#/$docs/}" "$docs"/*.png; do
    printf ' %s' "${file// /\\ }"
  done
  echo
} >"$3"
