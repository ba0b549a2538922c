find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

weightroom_tests(window app fmt::fmt gl_support PkgConfig::stb PkgConfig::x11 nlohmann_json::nlohmann_json)
# Xlib takes names such as Window and None for itself.
set_source_files_properties(drop.cpp keyboard.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(window_tests PRIVATE ../engine/io/document.cpp)
target_include_directories(window_tests SYSTEM PRIVATE ${imgui_INCLUDE_DIRS})
add_dependencies(window_tests weightroom)
# Every wait in these tests has its own limit, and a software renderer on a loaded machine is slow.
set_tests_properties(window PROPERTIES TIMEOUT 3600 COST 100) # Among the longest, so it starts first.
