# The kinds of asset. Where two would take a file, the earlier one gets it.
set(kinds text texture scene map terrain table sound raw)

kiln_header_library(USES pipeline/link pipeline/report pipeline/settings)
foreach(kind IN LISTS kinds)
    add_subdirectory(${kind})
endforeach()
kiln_register_kinds(kiln_registered_kinds ${kinds})
set_property(GLOBAL PROPERTY KILN_KINDS ${kinds})
