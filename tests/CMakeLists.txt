find_package(doctest REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_compile_options(test_support PRIVATE ${WEIGHTROOM_TEST_OPTIONS})
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
    WEIGHTROOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" WEIGHTROOM_BUILD_DIR="${PROJECT_BINARY_DIR}")
if(WEIGHTROOM_SANITIZE)
    target_compile_definitions(test_support PUBLIC WEIGHTROOM_SANITIZE)
endif()
target_link_libraries(test_support PUBLIC engine doctest::doctest fmt::fmt)
weightroom_unity(test_support ${support_sources})
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Each folder with a CMakeLists.txt is one test program.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
