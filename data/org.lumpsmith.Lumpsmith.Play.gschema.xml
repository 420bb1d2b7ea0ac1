<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lumpsmith">
  <schema id="org.lumpsmith.Lumpsmith.Play" path="/org/lumpsmith/Lumpsmith/Play/">
    <key name="games" type="a{ss}">
      <default>{}</default>
      <summary>The command that starts each game</summary>
      <description>A game that is not listed is looked for where it is usually installed.</description>
    </key>
    <key name="arguments" type="a{ss}">
      <default>{}</default>
      <summary>More arguments for each game</summary>
    </key>
    <key name="editors" type="a{ss}">
      <default>{}</default>
      <summary>The command that opens files, by extension, and under “map” the map editor</summary>
    </key>
  </schema>
</schemalist>
