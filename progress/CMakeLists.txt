find_package(ICU REQUIRED COMPONENTS uc)
find_package(SQLite3 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

weightroom_library(progress)
target_link_libraries(progress PUBLIC platform PRIVATE ICU::uc SQLite::SQLite3 PkgConfig::zstd)
