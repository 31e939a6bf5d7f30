kiln_tests(server-tests
    SOURCES
        ../end-to-end/project.cpp
        batches_test.cpp
        cache_test.cpp
        checkout.cpp
        http_cache_test.cpp
        launcher_test.cpp
        nginx.cpp
    USES
        formats/bytes formats/image formats/png pipeline/build pipeline/cache pipeline/core
        tests/end-to-end tests/support
    LIBRARIES SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(server-tests kiln)
target_compile_definitions(server-tests PRIVATE
    KILN_BIN="${PROJECT_BINARY_DIR}/bin"
    KILN_SOURCE="${PROJECT_SOURCE_DIR}")
