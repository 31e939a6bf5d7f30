kiln_library(SOURCES number_format.cpp workbook.cpp)
