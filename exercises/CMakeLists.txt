find_package(tomlplusplus REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)

weightroom_library(exercises)
target_link_libraries(exercises PUBLIC engine
    PRIVATE assets nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::libzip PkgConfig::md4c)

embed_assets(starter_pack starter_pack)
add_custom_target(starter_pack DEPENDS ${PROJECT_BINARY_DIR}/generated/include/starter_pack.h)
add_dependencies(exercises starter_pack)
set_source_files_properties(pack_new.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated/include)
