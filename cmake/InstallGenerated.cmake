# Runs at install time, with the variables that Install.cmake sets.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX)
set(entry ${CMAKE_INSTALL_PREFIX}/${share}/applications/weightroom.desktop)
set(page ${CMAKE_INSTALL_PREFIX}/${man}/man1/weightroom.1)

configure_file(${desktop}/weightroom.desktop.in $ENV{DESTDIR}${entry} @ONLY NO_SOURCE_PERMISSIONS)
execute_process(COMMAND ${program} manual OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
file(WRITE $ENV{DESTDIR}${page} "${text}")
file(CHMOD $ENV{DESTDIR}${page} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES ${entry} ${page})
