<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lumpsmith">
  <enum id="org.lumpsmith.Lumpsmith.pictures.Target">
    <value nick="doom" value="0"/>
    <value nick="paletted-png" value="1"/>
    <value nick="true-colour-png" value="2"/>
    <value nick="flat" value="3"/>
  </enum>
  <enum id="org.lumpsmith.Lumpsmith.pictures.Import">
    <value nick="unchanged" value="0"/>
    <value nick="doom" value="1"/>
    <value nick="paletted-png" value="2"/>
    <value nick="true-colour-png" value="3"/>
  </enum>
  <schema id="org.lumpsmith.Lumpsmith.pictures" path="/org/lumpsmith/Lumpsmith/pictures/">
    <key name="convert-to" enum="org.lumpsmith.Lumpsmith.pictures.Target">
      <default>'doom'</default>
      <summary>The format last chosen in Convert Pictures</summary>
    </key>
    <key name="import-as" enum="org.lumpsmith.Lumpsmith.pictures.Import">
      <default>'unchanged'</default>
      <summary>The format that imported pictures are converted to</summary>
    </key>
  </schema>
</schemalist>
