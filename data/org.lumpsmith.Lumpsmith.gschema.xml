<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lumpsmith">
  <schema id="org.lumpsmith.Lumpsmith" path="/org/lumpsmith/Lumpsmith/">
    <key name="window-size" type="(ii)">
      <default>(1180, 740)</default>
      <summary>Window size</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="browser-width" type="i">
      <default>420</default>
      <summary>Width of the browser</summary>
    </key>
    <key name="map-floors" type="b">
      <default>false</default>
      <summary>Whether maps are drawn with their floors</summary>
    </key>
    <key name="map-sprites" type="b">
      <default>false</default>
      <summary>Whether things are drawn with their sprites and names</summary>
    </key>
    <key name="panel-height" type="i">
      <default>210</default>
      <summary>Height of the bottom panel</summary>
    </key>
    <key name="browser-view" type="s">
      <choices>
        <choice value="tree"/>
        <choice value="list"/>
        <choice value="grid"/>
      </choices>
      <default>'tree'</default>
      <summary>How the browser shows lumps</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Archives opened lately, newest first</summary>
    </key>
    <key name="last-places" type="a(ayba(ayutb))">
      <default>[]</default>
      <summary>What was open when the window last closed</summary>
      <description>Each archive's path, whether it was in front, and its open lumps: the name, the cursor's line and byte, and whether it was selected.</description>
    </key>
    <key name="folders" type="a{saay}">
      <default>{}</default>
      <summary>The folder last chosen for each purpose</summary>
    </key>
    <key name="followed-links" type="a{saay}">
      <default>{}</default>
      <summary>Where each folder project's links may lead, by the folder's URI</summary>
    </key>
    <key name="picked-games" type="a{saay}">
      <default>{}</default>
      <summary>The archives whose game the user picked, by game</summary>
    </key>
    <key name="picked-mains" type="a{saay}">
      <default>{}</default>
      <summary>The game’s main file, such as an IWAD, that the user picked for an archive, by the archive’s URI</summary>
    </key>
    <key name="netgame-addons" type="aay">
      <default>[]</default>
      <summary>The archives that are checked for netgames too</summary>
    </key>
    <key name="resource-stacks" type="a{saay}">
      <default>{}</default>
      <summary>The archives under an add-on, by game</summary>
      <description>In load order. A game that is not listed is looked for where it is usually installed.</description>
    </key>
  </schema>
</schemalist>
