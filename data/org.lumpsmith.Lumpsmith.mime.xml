<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pk3">
    <comment>PK3 game archive</comment>
    <sub-class-of type="application/zip"/>
    <generic-icon name="package-x-generic"/>
    <glob pattern="*.pk3"/>
  </mime-type>
  <mime-type type="application/x-doom-wad">
    <comment>Doom WAD</comment>
    <generic-icon name="package-x-generic"/>
    <glob pattern="*.wad"/>
    <glob pattern="*.kart"/>
    <glob pattern="*.srb"/>
    <glob pattern="*.iwad"/>
    <magic>
      <match type="string" offset="0" value="IWAD"/>
      <match type="string" offset="0" value="PWAD"/>
      <match type="string" offset="0" value="ZWAD"/>
      <match type="string" offset="0" value="SDLL"/>
    </magic>
  </mime-type>
</mime-info>
