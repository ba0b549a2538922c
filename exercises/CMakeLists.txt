find_package(tomlplusplus REQUIRED)

weightroom_library(exercises)
target_link_libraries(exercises PUBLIC engine PRIVATE assets nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
