# Fails if PROGRAM needs any shared library beyond the C runtime.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR needed)
list(FILTER needed EXCLUDE REGEX "/(ld-linux[^/]*|lib(c|m|dl|rt|pthread))\\.so[.0-9]*$")
if(needed)
    message(FATAL_ERROR "${PROGRAM} also needs ${needed}")
endif()
