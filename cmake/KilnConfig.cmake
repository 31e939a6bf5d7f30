# What find_package(Kiln) reads. It gives Kiln::loader, Kiln::c, Kiln::c_shared, the program
# Kiln::kiln, kiln_add_assets and kiln_install_assets.
include("${CMAKE_CURRENT_LIST_DIR}/KilnTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/KilnAssets.cmake")
