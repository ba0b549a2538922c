find_package(rapidcheck REQUIRED)
weightroom_tests(exercises exercises assets rapidcheck nlohmann_json::nlohmann_json)
