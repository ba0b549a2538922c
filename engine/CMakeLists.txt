find_package(absl REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(embree 3 REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)

add_subdirectory(platform)
file(GLOB platform_sources CONFIGURE_DEPENDS platform/*.cpp)
weightroom_library(engine ${platform_sources})
target_link_libraries(engine PUBLIC platform)
# gpu_check links single objects from these two folders, so as to need no shared library, and Highway includes a source
# in itself.
file(GLOB apart CONFIGURE_DEPENDS *.cpp skin/*.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The first two let plain loops be vectorised. The last gives the same bits on every processor, and on a GPU.
target_compile_options(engine PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=off)
# Only the header of InlinedVector is used, so none of Abseil's libraries is linked.
get_target_property(absl_headers absl::inlined_vector INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(engine SYSTEM PUBLIC ${absl_headers})
target_link_libraries(engine PRIVATE
    Eigen3::Eigen TBB::tbb embree PkgConfig::hwy PkgConfig::tinygltf nlohmann_json::nlohmann_json)
target_link_libraries(engine PRIVATE meshoptimizer::meshoptimizer PkgConfig::assimp PkgConfig::draco PkgConfig::stb)
