weightroom_tests(engine nlohmann_json::nlohmann_json)
