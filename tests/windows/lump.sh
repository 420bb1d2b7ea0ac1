#!/bin/sh
# lump.exe, for the shell scripts in tests.
exec wine "$LUMP_EXE" "$@"
