kiln_library(
    SOURCES
        action_result.cpp
        cache_place.cpp
        cache_record.cpp
        cache_store.cpp
        folder_store.cpp
        shared_cache.cpp
    USES formats/bytes formats/pack pipeline/job pipeline/os pipeline/settings)

add_library(kiln-http MODULE http_client.cpp http_store.cpp)
set_target_properties(kiln-http PROPERTIES PREFIX "")
target_link_libraries(kiln-http PRIVATE kiln_formats_bytes CURL::libcurl)
add_dependencies(kiln_pipeline_cache kiln-http)
