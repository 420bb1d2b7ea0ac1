<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lumpsmith">
  <schema id="org.lumpsmith.Lumpsmith.Sound" path="/org/lumpsmith/Lumpsmith/Sound/">
    <key name="play-on-selection" type="b">
      <default>false</default>
      <summary>Whether a sound plays as soon as it is selected</summary>
    </key>
  </schema>
</schemalist>
