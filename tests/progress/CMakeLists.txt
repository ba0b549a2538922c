pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
weightroom_tests(progress app PkgConfig::zip)
