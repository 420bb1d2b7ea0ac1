<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lumpsmith/profiles/ringracers/words">
    <file>constants.txt</file>
    <file>definitions.txt</file>
    <file>fields.txt</file>
    <file>functions.txt</file>
    <file>hooks.txt</file>
    <file>looks.txt</file>
    <file>soc.txt</file>
    <file>specials.txt</file>
  </gresource>
</gresources>
