# The scripts run from the build folder, beside the packages that the set-up installs there.
file(GLOB scripts CONFIGURE_DEPENDS *.mjs package.json)
foreach(script IN LISTS scripts)
    configure_file(${script} . COPYONLY)
endforeach()

add_test(NAME referee_setup COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/install.cmake)
set_tests_properties(referee_setup PROPERTIES FIXTURES_SETUP referee)

add_test(NAME referee_pose COMMAND node pose.mjs $<TARGET_FILE:weightroom>)
add_test(NAME referee_export COMMAND node export.mjs $<TARGET_FILE:weightroom>)
set_tests_properties(referee_pose referee_export PROPERTIES FIXTURES_REQUIRED referee)
add_test(NAME referee_motion COMMAND node motion.mjs $<TARGET_FILE:weightroom>)
set_tests_properties(referee_motion PROPERTIES FIXTURES_REQUIRED referee)

# The command line cannot edit an armature, so this small program does.
add_executable(rerig rerig.cpp)
target_compile_options(rerig PRIVATE ${WEIGHTROOM_TEST_OPTIONS})
target_link_libraries(rerig PRIVATE engine fmt::fmt)
add_test(NAME referee_rerigged COMMAND node rerigged.mjs $<TARGET_FILE:weightroom> $<TARGET_FILE:rerig>)
set_tests_properties(referee_rerigged PROPERTIES FIXTURES_REQUIRED referee)

# Debian's Blender runs the first Python on the PATH, which has to be the system's.
add_test(NAME referee_blender COMMAND blender --background --factory-startup --python-exit-code 1
    --python ${CMAKE_CURRENT_SOURCE_DIR}/in_blender.py -- $<TARGET_FILE:rerig> $<TARGET_FILE:weightroom>)
set_tests_properties(referee_blender PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:/usr/bin)

add_executable(solve_rig solve_rig.cpp)
target_compile_options(solve_rig PRIVATE ${WEIGHTROOM_TEST_OPTIONS})
target_link_libraries(solve_rig PRIVATE engine fmt::fmt)
add_test(NAME referee_constraints COMMAND blender --background --factory-startup --python-exit-code 1
    --python ${CMAKE_CURRENT_SOURCE_DIR}/constraints_in_blender.py -- $<TARGET_FILE:solve_rig>)
set_tests_properties(referee_constraints PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:/usr/bin)
