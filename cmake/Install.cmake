# What `cmake --install` lays out, and the Debian package that CPack makes of it.

set(desktop ${PROJECT_SOURCE_DIR}/assets/desktop)
set(staged ${PROJECT_BINARY_DIR}/to_install)

install(TARGETS weightroom)
install(DIRECTORY lessons DESTINATION ${CMAKE_INSTALL_DATADIR}/weightroom)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES ${desktop}/weightroom.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

file(RELATIVE_PATH program_from_launcher ${CMAKE_INSTALL_FULL_LIBEXECDIR}/weightroom ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(${desktop}/from-desktop.in ${staged}/from-desktop @ONLY)
install(PROGRAMS ${staged}/from-desktop DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/weightroom)

# These two are made as they are installed: the entry names the prefix, which can be chosen as late as that, and
# the program writes its own page. They go straight to their places, so root leaves nothing in the build folder.
file(RELATIVE_PATH libexec ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
file(RELATIVE_PATH share ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR})
file(RELATIVE_PATH man ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_MANDIR})
install(CODE "
    set(libexec [[${libexec}]])
    set(share [[${share}]])
    set(man [[${man}]])
    set(desktop [[${desktop}]])
    set(program [[$<TARGET_FILE:weightroom>]])")
install(SCRIPT ${PROJECT_SOURCE_DIR}/cmake/InstallGenerated.cmake)

# The licence of each library that is linked or compiled in, as its Debian package states it.
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages)
file(READ scripts/packages packages)
string(REGEX MATCH "\\[run\\][^[]*" needed_to_run "${packages}")
string(REGEX MATCHALL "[a-z0-9-]+-dev|python3-glad" libraries "${needed_to_run}")
foreach(package IN LISTS libraries)
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(REAL_PATH /usr/share/doc/${package}/copyright licence)
        string(REGEX REPLACE "^python3-|-dev$" "" library ${package})
        install(FILES ${licence} DESTINATION ${licences} RENAME ${library}.txt)
    else()
        list(APPEND unlicensed ${package})
    endif()
endforeach()
get_target_property(gpu_libraries gpu LINK_LIBRARIES)
if(CUDA::cudart_static IN_LIST gpu_libraries)
    get_directory_property(toolkit DIRECTORY gpu DEFINITION CUDAToolkit_BIN_DIR)
    file(GLOB terms ${toolkit}/../EULA.txt ${toolkit}/../dist-info/nvidia_cuda_runtime*/licenses/License.txt
         /usr/share/doc/nvidia-cuda-dev/copyright)
    if(terms)
        list(GET terms 0 licence)
        install(FILES ${licence} DESTINATION ${licences} RENAME cuda-runtime.txt)
    else()
        list(APPEND unlicensed "the CUDA runtime")
    endif()
endif()
if(unlicensed)
    list(JOIN unlicensed ", " unlicensed)
    install(CODE "message(WARNING [[No licence was found for ${unlicensed}. Add them before you pass this on.]])")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME weightroom)
set(CPACK_PACKAGE_CONTACT "The Weightroom developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop tutor for character skinning")
set(CPACK_PACKAGE_DESCRIPTION "Weightroom teaches how to find and fix bad skin weights, on a real skinning
engine. It has two courses, a failure gallery, drills, tools for instructors,
and a sandbox that binds, paints, rigs and exports your own characters.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SET_DESTDIR ON) # So that the desktop entry names /usr, and not the folder that the package is made in.
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while it runs, which no tool can see: the drivers and the fonts.
string(REGEX MATCHALL "\n(lib[e]?gl[a-z0-9-]*mesa[a-z0-9-]*|libgl1|fonts-[a-z-]+)" loaded "${needed_to_run}")
list(TRANSFORM loaded STRIP)
list(JOIN loaded ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, zenity")
include(CPack)
