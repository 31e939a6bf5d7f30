kiln_tests(formats-tests
    SOURCES picture_test.cpp scene_test.cpp workbook_test.cpp
    USES
        formats/assimp formats/bc formats/bytes formats/dds formats/excel_xml formats/html
        formats/image formats/pack formats/pic formats/png formats/psd formats/scene formats/tga
        formats/workbook tests/support
    LIBRARIES PNG::PNG)
