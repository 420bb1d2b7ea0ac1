# shellcheck shell=bash
# Completes lump's commands and options from its own help, and PATH from the archive.

_lump() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local commands command=("${COMP_WORDS[1]}") words='' name
  commands=$("$1" --help | sed -n 's/^  \(.\{16\}\).*/\1/p')
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current != = ]] || current=''
  COMPREPLY=()

  if ((COMP_CWORD == 1)); then
    words=$(awk '{ print $1 }' <<<"$commands" | uniq)
  elif words=$(awk -v first="${command[0]}" '$1 == first { print $2 }' <<<"$commands") &&
    [[ -n $words ]] && ((COMP_CWORD == 2)); then
    :
  else
    [[ -z $words ]] || command+=("${COMP_WORDS[2]}")
    case $previous in
      --game) words='srb2 kart ringracers doom heretic gzdoom hexen strife quake none' ;;
      --port) words='vanilla boom' ;;
      --level) words='fast default best' ;;
      --as) words='image/png image/x-doom-patch image/x-doom-flat audio/wav audio/ogg audio/midi audio/x-doom-dmx' ;;
      *) words='' ;;
    esac
    [[ $current != -* ]] ||
      words=$("$1" "${command[@]}" --help 2>/dev/null | grep -oE -- '^  (-., )?--[a-z-]+' | grep -oE -- '--.*')
  fi

  if [[ -n $words ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  elif ((COMP_CWORD > 2)) && [[ -e ${COMP_WORDS[2]} && $previous != -* &&
    ${command[0]} =~ ^(ls|cat|extract|rm|mv|explain|offsets|rename|loop)$ ]]; then
    # Never through compgen -W, which would run what a lump's name holds.
    while IFS= read -r name; do
      printf -v name %q "$name"
      [[ $name != "$current"* ]] || COMPREPLY+=("$name")
    done < <("$1" ls -- "${COMP_WORDS[2]}" 2>/dev/null)
  fi
}

complete -o default -F _lump lump
