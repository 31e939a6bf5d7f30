# Declares that FOLDER uses USES and LIBRARIES, as its CMakeLists.txt would.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/Layers.cmake")
kiln_declare_uses("${FOLDER}" "${USES}" ${LIBRARIES})
