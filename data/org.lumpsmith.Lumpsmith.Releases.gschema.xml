<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.lumpsmith.Lumpsmith.Releases" path="/org/lumpsmith/Lumpsmith/releases/">
    <key name="sources" type="a{ss}">
      <default>{}</default>
      <summary>Where each file was last synced from, by the file's URI</summary>
    </key>
  </schema>
</schemalist>
