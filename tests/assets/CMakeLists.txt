weightroom_tests(assets assets)
