pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
weightroom_tests(cli assets progress nlohmann_json::nlohmann_json PkgConfig::stb)
add_dependencies(cli_tests weightroom)

# The emulator runs out of memory on the terabytes that AddressSanitizer maps.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WEIGHTROOM_SANITIZE)
    find_program(WEIGHTROOM_QEMU qemu-x86_64)
    add_test(NAME old_processor COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:weightroom> -DEMULATOR=${WEIGHTROOM_QEMU}
        -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/old_processor -P ${CMAKE_CURRENT_SOURCE_DIR}/old_processor.cmake)
    if(NOT WEIGHTROOM_QEMU)
        set_tests_properties(old_processor PROPERTIES DISABLED TRUE)
    endif()
endif()
