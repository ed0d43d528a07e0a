<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/anemo/Anemo">
    <file>report.css</file>
  </gresource>
</gresources>
