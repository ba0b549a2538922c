# What every target of the project shares.

# Designated initialisers leave fields out on purpose, and g++ 12 raises a false -Wrestrict inside std::string.
set(WEIGHTROOM_TEST_WARNINGS -Wall -Wextra -Wno-missing-field-initializers -Wno-restrict)
set(WEIGHTROOM_WARNINGS ${WEIGHTROOM_TEST_WARNINGS} -Wpedantic -Wshadow -Wconversion -Werror)

# A static library of every .cpp under the calling folder. Includes are written from the project's root.
function(weightroom_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${WEIGHTROOM_WARNINGS}>")
    target_link_libraries(${name} PRIVATE fmt::fmt)
endfunction()

# A doctest program, <name>_tests, of every .cpp under the calling folder, linked to the libraries that follow.
function(weightroom_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_compile_options(${name}_tests PRIVATE -O0 ${WEIGHTROOM_TEST_WARNINGS})
    target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
    target_precompile_headers(${name}_tests REUSE_FROM test_support)
    add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()
