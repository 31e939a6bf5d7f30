<?xml version="1.0" encoding="UTF-8"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
 <Styles>
  <Style ss:ID="text"><NumberFormat ss:Format="@"/></Style>
  <Style ss:ID="heading"><Font ss:Bold="1"/></Style>
 </Styles>
 <Worksheet ss:Name="Strings">
  <Table>
   <Column ss:StyleID="text" ss:Width="110"/>
   <Column ss:StyleID="text" ss:Width="340"/>
   <Column ss:StyleID="text" ss:Width="60"/>
   <Column ss:StyleID="text" ss:Width="200"/>
   <Row ss:StyleID="heading">
    <Cell><Data ss:Type="String">Label</Data></Cell>
    <Cell><Data ss:Type="String">Text</Data></Cell>
    <Cell><Data ss:Type="String">Box</Data></Cell>
    <Cell><Data ss:Type="String">Notes</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Greeting</Data></Cell>
    <Cell><Data ss:Type="String">Well met, &lt;player&gt;! Beware the &lt;red&gt;dungeon&lt;/red&gt;.</Data></Cell>
    <Cell><Data ss:Type="String">dialog</Data></Cell>
    <Cell><Data ss:Type="String">Said by the gatekeeper</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Tale</Data></Cell>
    <Cell><Data ss:Type="String">&lt;center&gt;The Old Mine&lt;/center&gt;&#10;No one who went down has ever come back. Some say that the rats have grown as large as wolves.</Data></Cell>
    <Cell><Data ss:Type="String">dialog</Data></Cell>
    <Cell><Data ss:Type="String">A sign at the entrance</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Gold#one</Data></Cell>
    <Cell><Data ss:Type="String">&lt;count&gt; gold coin</Data></Cell>
    <Cell><Data ss:Type="String">status</Data></Cell>
    <Cell><Data ss:Type="String">In the corner of the screen</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Gold#other</Data></Cell>
    <Cell><Data ss:Type="String">&lt;count&gt; gold coins</Data></Cell>
    <Cell><Data ss:Type="String">status</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Target</Data></Cell>
    <Cell><Data ss:Type="String">Target: &lt;creature&gt;</Data></Cell>
    <Cell><Data ss:Type="String">status</Data></Cell>
    <Cell><Data ss:Type="String">Above the selected creature</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Slain</Data></Cell>
    <Cell><Data ss:Type="String">&lt;player&gt; defeated the &lt;red&gt;&lt;creature&gt;&lt;/red&gt;.</Data></Cell>
    <Cell><Data ss:Type="String">message</Data></Cell>
    <Cell><Data ss:Type="String">After a fight</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Fled</Data></Cell>
    <Cell><Data ss:Type="String">The &lt;creature&gt; has fled.</Data></Cell>
    <Cell><Data ss:Type="String">message</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Lair</Data></Cell>
    <Cell><Data ss:Type="String">You have found the &lt;creature&gt;’s lair.</Data></Cell>
    <Cell><Data ss:Type="String">message</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">CreatureWolf</Data></Cell>
    <Cell><Data ss:Type="String">wolf</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">CreatureRat</Data></Cell>
    <Cell><Data ss:Type="String">giant rat</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Farewell</Data></Cell>
    <Cell><Data ss:Type="String">Safe travels&amp;hellip;</Data></Cell>
    <Cell><Data ss:Type="String">dialog</Data></Cell>
    <Cell><Data ss:Type="String">Said by the gatekeeper</Data></Cell>
   </Row>
  </Table>
 </Worksheet>
</Workbook>
