<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="anemo">
  <schema id="io.github.anemo.Anemo" path="/io/github/anemo/Anemo/">
    <key name="hidden-views" type="as">
      <default>["task"]</default>
      <summary>Views that are not on the dashboard</summary>
    </key>
    <key name="time-unit" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="ns"/>
        <choice value="us"/>
        <choice value="ms"/>
        <choice value="s"/>
      </choices>
      <default>"auto"</default>
      <summary>Unit in which times are shown</summary>
    </key>
    <key name="fold" type="b">
      <default>true</default>
      <summary>Fold numbered graphs into one family</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of recently opened files, newest first</summary>
    </key>
    <key name="source-folder" type="s">
      <default>""</default>
      <summary>URI of the folder that holds the tasks’ Java source</summary>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="65535"/>
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="65535"/>
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
  </schema>
</schemalist>
