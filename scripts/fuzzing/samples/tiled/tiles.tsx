<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="0" objectalignment="center">
 <tileoffset x="1" y="2"/>
 <tile id="0" type="crate"><image source="sky.png" width="6" height="4"/></tile>
 <tile id="1"><image source="sky.png" width="6" height="4"/></tile>
</tileset>
