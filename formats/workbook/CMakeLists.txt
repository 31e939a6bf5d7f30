kiln_library(SOURCES hand_out.cpp number_format.cpp workbook.cpp)
