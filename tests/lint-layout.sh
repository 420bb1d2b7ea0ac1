#!/usr/bin/env bash
# Holds the layout of docs/architecture.md: includes point one way, only a profile knows its game,
# and no file is too long to read.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

library=(model hooks codecs formats media document store game index check edits script play profiles)
longest=800
faults=0

report() {
  local lines
  lines=$(cat)
  [[ -z $lines ]] || {
    printf '%s:\n%s\n' "$1" "$lines"
    faults=1
  }
}

# includes FOLDER [ALLOWED…]: the includes in FOLDER that lead to any other folder.
includes() {
  local folder=$1 allowed
  shift
  allowed=$(IFS='|' && echo "$*")
  grep -rnE '^#include "[^"]*/' --include='*.[ch]' "$folder" | grep -vE "#include \"($allowed)/" || true
}

below=()
for folder in "${library[@]}"; do
  [[ $folder == profiles ]] && break
  below+=("$folder")
  report "$folder/ includes a later folder" < <(includes "libarchivecore/$folder" "${below[@]}")
done

# A profile may build on those that are listed before it.
games=()
for game in $(sed -n 's/^games = \[\(.*\)\]/\1/p' libarchivecore/profiles/meson.build | tr -d "',"); do
  games+=("$game")
  report "$game includes a later profile" < <(includes "libarchivecore/profiles/$game" "${below[@]}" "${games[@]/#/profiles/}")
done

report "A plug-in includes a profile" < <(includes libarchivecore/plugins "${below[@]}")
report "lump includes a profile or the editor" < <(includes app/cli "${below[@]}")
report "The language server includes a profile or the editor" < <(includes app/lsp "${below[@]}" lsp)
report "A widget includes more than widgets and the library" < <(includes app/widgets "${below[@]}" widgets)
report "The shell includes a feature or a profile" < <(includes app/shell "${below[@]}" widgets shell)
for feature in app/features/*/; do
  feature=${feature#app/}
  report "$feature includes another feature or a profile" < <(includes "app/$feature" "${below[@]}" widgets shell "${feature%/}")
done

read -ra relatives < <(sed -n 's/^relatives = //p' libarchivecore/profiles/meson.build | tr -cs 'a-z0-9\n' ' ')
games+=("${relatives[@]}")

# Formats keep their names, so media/ may say "quake" and "doom".
names=$(IFS='|' && echo "${games[*]}")
report "Code outside profiles/ asks which game it has, or calls one game's code" < <(
  grep -rnE --include='*.[ch]' --exclude-dir=profiles \
    "\bac_game_($names)\b|ac_game_find \(\"|[gG]ame[a-z_]*\)?->(id|label), *\"|\"($names)\", *[a-z>_-]*game->id|\b(ac_|AC_|Ac)([sS][rR][bB]2|[kK][aA][rR][tT])" \
    libarchivecore app || true
)

report "Longer than $longest lines" < <(
  find libarchivecore app -name '*.[ch]' -exec wc -l {} + | awk -v most=$longest '$1 > most && $2 != "total"'
)
exit $faults
