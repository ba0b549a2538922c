# The kernels' code is compiled into these tests, where the sanitizers watch its every read and write. At a fixed
# address, because g++ 12's AddressSanitizer can collide with where newer Linux kernels load a program.
weightroom_tests(gpu gpu)
target_compile_options(gpu_tests PRIVATE -O1 -ffp-contract=off -fsanitize=address,undefined -fno-sanitize-recover=all)
target_link_options(gpu_tests PRIVATE -no-pie -fsanitize=address,undefined)

add_test(NAME gpu_check COMMAND gpu_check)
set_tests_properties(gpu_check PROPERTIES SKIP_RETURN_CODE 77)

# The sanitizers' runtime brings libraries of its own.
if(NOT WEIGHTROOM_SANITIZE)
    add_test(NAME gpu_check_stands_alone
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gpu_check> -P ${CMAKE_CURRENT_SOURCE_DIR}/stands_alone.cmake)
endif()
