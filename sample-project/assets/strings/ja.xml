<?xml version="1.0" encoding="UTF-8"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:x="urn:schemas-microsoft-com:office:excel"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Styles>
<Style ss:ID="title"><NumberFormat ss:Format="@"/><Font ss:Color="#666666"/></Style>
<Style ss:ID="heading"><NumberFormat ss:Format="@"/><Font ss:Bold="1"/>
<Interior ss:Color="#D9D9D9" ss:Pattern="Solid"/></Style>
<Style ss:ID="locked"><Alignment ss:Vertical="Top" ss:WrapText="1"/><NumberFormat ss:Format="@"/>
<Interior ss:Color="#F2F2F2" ss:Pattern="Solid"/></Style>
<Style ss:ID="open"><Alignment ss:Vertical="Top" ss:WrapText="1"/><NumberFormat ss:Format="@"/>
<Protection ss:Protected="0"/></Style>
<Style ss:ID="rightward">
<Alignment ss:Vertical="Top" ss:Horizontal="Right" ss:ReadingOrder="RightToLeft" ss:WrapText="1"/>
<NumberFormat ss:Format="@"/><Protection ss:Protected="0"/></Style>
</Styles>
<Worksheet ss:Name="Strings" ss:Protected="1">
<Table>
<Column ss:Width="154"/>
<Column ss:Width="247.5"/>
<Column ss:Width="247.5"/>
<Column ss:Width="60.5"/>
<Column ss:Width="55"/>
<Column ss:Width="220"/>
<Column ss:Width="143"/>
<Row><Cell ss:StyleID="title"><Data ss:Type="String">Kiln export: ja, 2026-12-31T09:37:11.043Z, 61426f7d</Data></Cell></Row>
<Row><Cell ss:StyleID="heading"><Data ss:Type="String">Label</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Source</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Translation (ja)</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Gender</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Status</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Notes</Data></Cell><Cell ss:StyleID="heading"><Data ss:Type="String">Limits</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Greeting</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Well met, &#60;player&#62;! Beware the &#60;red&#62;dungeon&#60;/red&#62;.</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">ようこそ、&#60;player&#62;！&#60;red&#62;地下牢&#60;/red&#62;には気をつけて。</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Said by the gatekeeper</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">4 lines of 440 px, in 20 px letters (dialog)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Tale</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">&#60;center&#62;The Old Mine&#60;/center&#62;&#10;No one who went down has ever come back. Some say that the rats have grown as large as wolves.</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">&#60;center&#62;古い鉱山&#60;/center&#62;&#10;下りていった者は、誰ひとり戻らなかった。ネズミはオオカミほどに育ったという。</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">A sign at the entrance</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">4 lines of 440 px, in 20 px letters (dialog)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Gold</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">&#60;count&#62; gold coins</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">金貨&#60;count&#62;枚</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">In the corner of the screen</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">1 line of 400 px, in 20 px letters (status)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Target</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Target: &#60;creature&#62;</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">ターゲット：&#60;creature&#62;</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Above the selected creature</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">1 line of 400 px, in 20 px letters (status)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Slain</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">&#60;player&#62; defeated the &#60;red&#62;&#60;creature&#62;&#60;/red&#62;.</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">&#60;player&#62;は&#60;red&#62;&#60;creature&#62;&#60;/red&#62;を倒した。</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">After a fight</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">2 lines of 440 px, in 20 px letters (message)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Fled</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">The &#60;creature&#62; has fled.</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">&#60;creature&#62;は逃げ出した。</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">2 lines of 440 px, in 20 px letters (message)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Lair</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">You have found the &#60;creature&#62;’s lair.</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">&#60;creature&#62;の巣を見つけた。</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">2 lines of 440 px, in 20 px letters (message)</Data></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">CreatureWolf</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">wolf</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">オオカミ</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"></Cell><Cell ss:StyleID="locked"></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">CreatureRat</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">giant rat</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">大ネズミ</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"></Cell><Cell ss:StyleID="locked"></Cell></Row>
<Row><Cell ss:StyleID="locked"><Data ss:Type="String">Farewell</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Safe travels&#38;hellip;</Data></Cell><Cell ss:StyleID="open"><Data ss:Type="String">よい旅を……</Data></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="open"></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">Said by the gatekeeper</Data></Cell><Cell ss:StyleID="locked"><Data ss:Type="String">4 lines of 440 px, in 20 px letters (dialog)</Data></Cell></Row>
</Table>
<WorksheetOptions xmlns="urn:schemas-microsoft-com:office:excel">
<FreezePanes/><FrozenNoSplit/><SplitHorizontal>2</SplitHorizontal>
<TopRowBottomPane>2</TopRowBottomPane><ActivePane>2</ActivePane>
<AllowSizeCols/><AllowSizeRows/><AllowFilter/>
</WorksheetOptions>
<AutoFilter x:Range="R2C1:R12C7" xmlns="urn:schemas-microsoft-com:office:excel"/>
</Worksheet>
</Workbook>
