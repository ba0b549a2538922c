find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

weightroom_tests(window app PkgConfig::stb nlohmann_json::nlohmann_json)
add_dependencies(window_tests weightroom)
# Every wait in these tests has its own limit, and a software renderer on a loaded machine is slow.
set_tests_properties(window PROPERTIES TIMEOUT 3600)
