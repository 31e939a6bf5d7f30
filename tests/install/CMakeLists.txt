# One test installs Kiln into a temporary folder, and moves it. The others use it from there.
string(SHA1 digest "${PROJECT_BINARY_DIR}")
string(SUBSTRING "${digest}" 0 12 digest)
set(environment
    "KILN_SOURCE=${PROJECT_SOURCE_DIR}"
    "KILN_BUILD=${PROJECT_BINARY_DIR}"
    "KILN_PLACE=kiln-install-test-${digest}"
    PYTHONDONTWRITEBYTECODE=1)

function(add_python_test name)
    add_test(NAME ${name} COMMAND /usr/bin/python3 ${ARGN}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endfunction()

add_python_test(Install.package -m unittest --verbose package_test)

add_python_test(Install.SetUp installation.py install)
add_python_test(Install.CleanUp installation.py remove)
set_tests_properties(Install.SetUp PROPERTIES FIXTURES_SETUP installation)
set_tests_properties(Install.CleanUp PROPERTIES FIXTURES_CLEANUP installation)

foreach(subject IN ITEMS embedding programs schema tutorial)
    add_python_test(Install.${subject} -m unittest --verbose ${subject}_test)
    set_tests_properties(Install.${subject} PROPERTIES FIXTURES_REQUIRED installation)
endforeach()
