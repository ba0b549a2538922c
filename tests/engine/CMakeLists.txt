weightroom_tests(engine assets nlohmann_json::nlohmann_json)
