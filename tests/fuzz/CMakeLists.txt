pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
weightroom_tests(fuzz app PkgConfig::zstd)

if(WEIGHTROOM_SANITIZE)
    add_executable(fuzzer fuzzer.cpp readers.cpp)
    target_compile_definitions(fuzzer PRIVATE WEIGHTROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzzer PRIVATE app PkgConfig::zstd)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
