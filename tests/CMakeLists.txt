find_package(doctest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_compile_options(test_support PRIVATE -O0 ${WEIGHTROOM_TEST_WARNINGS})
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    WEIGHTROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WEIGHTROOM_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC engine doctest::doctest fmt::fmt)
# This saves about a second a file. It is for the tests alone: with optimisation on, g++ 12 raises false warnings
# inside a precompiled std::string.
target_precompile_headers(test_support PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
    <optional> <set> <span> <string> <variant> <vector> <fmt/core.h> <doctest/doctest.h>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Each folder with a CMakeLists.txt is one test program.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
