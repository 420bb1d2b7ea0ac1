<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lumpsmith.Lumpsmith</id>
  <name>Lumpsmith</name>
  <summary>Edit WAD and PK3 archives</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Lumpsmith is a lump editor for the archives that Sonic Robo Blast 2 and Doom load. It knows
      what the game will do with them, and says so while you work.
    </p>
    <ul>
      <li>Preview and edit pictures, sprites, sounds, music and scripts, and preview maps</li>
      <li>Import files into the folder where the game looks for them</li>
      <li>Find and fix what would stop an add-on from loading</li>
      <li>Undo anything, and get unsaved edits back after a crash</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.lumpsmith.Lumpsmith.desktop</launchable>
  <provides>
    <binary>lumpsmith</binary>
    <binary>lump</binary>
    <mediatype>application/x-doom-wad</mediatype>
    <mediatype>application/x-pk3</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <content_rating type="oars-1.1"/>
</component>
