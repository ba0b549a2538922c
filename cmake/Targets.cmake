# What every target of the project shares.

# Designated initialisers leave fields out on purpose, and g++ 12 raises a false -Wrestrict inside std::string.
set(WEIGHTROOM_TEST_WARNINGS -Wall -Wextra -Wno-missing-field-initializers -Wno-restrict)
set(WEIGHTROOM_WARNINGS ${WEIGHTROOM_TEST_WARNINGS} -Wpedantic -Wshadow -Wconversion -Werror)

option(WEIGHTROOM_SANITIZE "With clang: check addresses and undefined behaviour, and build the fuzzer" OFF)
if(WEIGHTROOM_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -w)
    add_link_options(${sanitizers})
    set(WEIGHTROOM_TRACING -fsanitize=fuzzer-no-link
                           -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/traced.txt)
else()
    # Quick to compile. Not under the sanitizers: they keep many small functions from being inlined, and the whole
    # program then calls the tests' copies of those.
    set(WEIGHTROOM_TEST_OPTIONS -O0)
endif()
list(APPEND WEIGHTROOM_TEST_OPTIONS ${WEIGHTROOM_TEST_WARNINGS})

option(WEIGHTROOM_UNITY "Compile each folder as one unit: quick from scratch, slow after a small edit" OFF)

# Most of the time that a source takes goes on headers that its neighbours read too. So that a folder can be one unit,
# no two of its sources may use one name, even in unnamed namespaces.
function(weightroom_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WEIGHTROOM_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# A static library of every .cpp under the calling folder, but for any that are named. Includes are written from the project's root.
function(weightroom_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    if(ARGN)
        list(REMOVE_ITEM sources ${ARGN})
    endif()
    add_library(${name} STATIC ${sources})
    weightroom_unity(${name} ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${WEIGHTROOM_WARNINGS}>" ${WEIGHTROOM_TRACING})
    target_link_libraries(${name} PRIVATE fmt::fmt)
endfunction()

# A doctest program, <name>_tests, of every .cpp under the calling folder, linked to the libraries that follow.
function(weightroom_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_compile_options(${name}_tests PRIVATE ${WEIGHTROOM_TEST_OPTIONS})
    target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
    weightroom_unity(${name}_tests ${sources})
    add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

# Writes NAME.h, which holds each file of a folder in assets/ as a string constant in weightroom::NAME.
function(embed_assets folder name)
    set(generated ${PROJECT_BINARY_DIR}/generated)
    set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedText.cmake)
    file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${PROJECT_SOURCE_DIR}/assets/${folder}/*)
    add_custom_command(OUTPUT ${generated}/include/${name}.h
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/assets/${folder} -DNAMESPACE=weightroom::${name}
                -DOUTPUT=${generated}/include/${name}.h -P ${embedder}
        DEPENDS ${files} ${embedder}
        COMMENT "Embedding assets/${folder}")
endfunction()
