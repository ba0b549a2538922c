weightroom_tests(gpu gpu)

add_test(NAME gpu_check COMMAND gpu_check)
set_tests_properties(gpu_check PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME gpu_check_stands_alone
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gpu_check> -P ${CMAKE_CURRENT_SOURCE_DIR}/stands_alone.cmake)
