<?xml version='1.0' encoding='UTF-8'?>
<tileset name="walls" tilewidth="256" tileheight="256" version="1.8" tilecount="6" columns="0">
 <tile id="0">
  <image width="256" height="256" source="../walls/stone.tga" />
 </tile>
 <tile id="1">
  <image width="256" height="256" source="../walls/timber.png" />
 </tile>
 <tile id="2">
  <image width="128" height="128" source="../walls/brick.tga" />
 </tile>
 <tile id="3">
  <image width="256" height="256" source="../walls/stairs.png" />
 </tile>
 <tile id="4">
  <properties>
   <property name="alternate" type="int" value="5" />
  </properties>
  <image width="256" height="256" source="../walls/door.png" />
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="false" />
  </properties>
  <image width="256" height="256" source="../walls/door.png" />
 </tile>
</tileset>