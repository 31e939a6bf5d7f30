<?xml version="1.0" encoding="UTF-8"?>
<!-- The desktop's own database knows TGA and PSD, but not these two. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="image/x-maya-iff">
    <comment>Maya IFF image</comment>
    <glob pattern="*.iff"/>
    <magic priority="60">
      <match type="string" offset="0" value="FOR4">
        <match type="string" offset="8" value="CIMG"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="image/x-softimage-pic">
    <comment>Softimage PIC image</comment>
    <glob pattern="*.pic"/>
    <magic priority="60">
      <match type="big32" offset="0" value="0x5380f634"/>
    </magic>
  </mime-type>
</mime-info>
