weightroom_tests(progress progress)
