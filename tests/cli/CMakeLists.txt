pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
weightroom_tests(cli progress nlohmann_json::nlohmann_json PkgConfig::stb)
add_dependencies(cli_tests weightroom)
