weightroom_tests(progress app)
