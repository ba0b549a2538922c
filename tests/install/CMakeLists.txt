# A program that is built with sanitizers is not one to install.
if(NOT WEIGHTROOM_SANITIZE)
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()
