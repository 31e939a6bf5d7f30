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
   <Column ss:StyleID="text" ss:Width="340" ss:Span="1"/>
   <Row ss:StyleID="heading">
    <Cell><Data ss:Type="String">Label</Data></Cell>
    <Cell><Data ss:Type="String">Source</Data></Cell>
    <Cell><Data ss:Type="String">Translation</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Greeting</Data></Cell>
    <Cell><Data ss:Type="String">Well met, &lt;player&gt;! Beware the &lt;red&gt;dungeon&lt;/red&gt;.</Data></Cell>
    <Cell><Data ss:Type="String">Sei gegrüßt, &lt;player&gt;! Hüte dich vor dem &lt;red&gt;Verlies&lt;/red&gt;.</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Gold</Data></Cell>
    <Cell><Data ss:Type="String">Gold: &lt;count&gt;</Data></Cell>
    <Cell><Data ss:Type="String">Gold: &lt;count&gt;</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Target</Data></Cell>
    <Cell><Data ss:Type="String">Target: &lt;creature&gt;</Data></Cell>
    <Cell><Data ss:Type="String">Ziel: &lt;creature&gt;</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">CreatureWolf</Data></Cell>
    <Cell><Data ss:Type="String">wolf</Data></Cell>
    <Cell><Data ss:Type="String">Wolf</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">CreatureRat</Data></Cell>
    <Cell><Data ss:Type="String">giant rat</Data></Cell>
    <Cell><Data ss:Type="String">Riesenratte</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="String">Farewell</Data></Cell>
    <Cell><Data ss:Type="String">Safe travels&amp;hellip;</Data></Cell>
    <Cell><Data ss:Type="String">Gute Reise&amp;nbsp;&amp;hellip;</Data></Cell>
   </Row>
  </Table>
 </Worksheet>
</Workbook>
