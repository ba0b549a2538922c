weightroom_tests(exercises exercises assets)
