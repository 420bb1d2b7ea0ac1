#!/bin/sh
# make-man-page.sh TEMPLATE LUMP: prints TEMPLATE with every command's help in place of @COMMANDS@.
set -eu
export LC_ALL=C.UTF-8 LANGUAGE=

sed '/@COMMANDS@/,$d' "$1"
"$2" --help | sed -n 's/^  \(.\{16\}\).*/\1/p' | while read -r command; do
  # shellcheck disable=SC2086  # a command may be two words
  "$2" $command --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk '
    NR == 2 { sub(/^ +/, ""); sub(/ \[OPTION…\]/, ""); sub(/ +$/, ""); print ".SS " $0 }
    NR == 4 { print $0 "." }
    /^  \\-/ && !/\\-\\-(help|game|port|base|index)[ =]/ {
      sub(/^ +/, ""); split($0, part, /  +/); print ".TP\n.B " part[1] "\n" part[2] "."
    }'
done
sed '1,/@COMMANDS@/d' "$1"
