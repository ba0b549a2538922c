find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GIF REQUIRED)
find_package(glfw3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_program(GLAD_GENERATOR glad REQUIRED)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

set(generated ${PROJECT_BINARY_DIR}/generated)

add_custom_command(OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h
    COMMAND ${GLAD_GENERATOR} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${generated} c
    COMMENT "Generating the OpenGL loader")

embed_assets(shaders shaders)
embed_assets(solvers solver_scripts)

add_library(gl_support STATIC
    ${generated}/src/gl.c ${generated}/include/shaders.h ${generated}/include/solver_scripts.h)
target_include_directories(gl_support SYSTEM PUBLIC ${generated}/include)

# Laying out a screen takes no time to speak of, and compiles much sooner with less optimisation.
file(GLOB_RECURSE layout_sources CONFIGURE_DEPENDS screens/*.cpp widgets/*.cpp window/*.cpp)
add_library(app_layout OBJECT ${layout_sources})
weightroom_unity(app_layout ${layout_sources})
target_compile_options(app_layout PRIVATE ${WEIGHTROOM_WARNINGS} $<$<CONFIG:Release>:-O1>)

# The benchmark's baseline, at its best. Eigen is renamed there, so that none of its AVX2 code can serve another file.
add_library(bench_baseline STATIC bench/baseline.cpp)
target_include_directories(bench_baseline PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(bench_baseline PRIVATE Eigen=BaselineEigen)
target_compile_options(bench_baseline PRIVATE ${WEIGHTROOM_WARNINGS} -O3)
target_link_libraries(bench_baseline PRIVATE Eigen3::Eigen)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(bench_baseline PRIVATE -mavx2 -mfma)
endif()

weightroom_library(app ${layout_sources} ${CMAKE_CURRENT_SOURCE_DIR}/bench/baseline.cpp)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/weightroom)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS WEIGHTROOM_DATA_FROM_PROGRAM="${data_from_program}")
set_source_files_properties(cli/command.cpp PROPERTIES COMPILE_DEFINITIONS WEIGHTROOM_VERSION="${PROJECT_VERSION}")
foreach(part app app_layout)
    target_link_libraries(${part}
        PUBLIC assets engine exercises gpu progress
        PRIVATE fmt::fmt gl_support glfw GIF::GIF PkgConfig::egl PkgConfig::imgui PkgConfig::md4c PkgConfig::stb
                CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus Threads::Threads)
endforeach()
target_link_libraries(app PRIVATE bench_baseline PkgConfig::zip)
target_sources(app PRIVATE $<TARGET_OBJECTS:app_layout>)

add_executable(weightroom main.cpp)
target_compile_options(weightroom PRIVATE ${WEIGHTROOM_WARNINGS})
target_link_libraries(weightroom PRIVATE app fmt::fmt)
# The program looks for its lessons beside itself, wherever the build folder is.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/lessons ${PROJECT_BINARY_DIR}/lessons SYMBOLIC)
