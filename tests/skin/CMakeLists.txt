# These tests choose the instruction set and the number of threads themselves.
find_package(TBB REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
weightroom_tests(skin TBB::tbb PkgConfig::hwy)
