find_package(meshoptimizer REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
weightroom_tests(engine assets nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer PkgConfig::draco)
