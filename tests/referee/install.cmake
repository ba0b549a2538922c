# Installs the packages of package.json in the working folder, unless those same versions are there already.
file(SHA256 package.json wanted)
if(NOT EXISTS node_modules/.installed-${wanted})
    execute_process(COMMAND npm install --no-package-lock --ignore-scripts --no-audit --no-fund
        RESULT_VARIABLE failure)
    if(failure)
        message(FATAL_ERROR "npm could not install three.js and gltf-validator (${failure}). "
            "They are fetched once; with no network, leave these tests out: scripts/test -E referee")
    endif()
    file(TOUCH node_modules/.installed-${wanted})
endif()
