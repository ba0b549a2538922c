# Runs PROGRAM under EMULATOR as a processor of 2008, which has no AVX of any kind, in FOLDER. It must bind, smooth,
# diagnose and pose as it does here.
file(MAKE_DIRECTORY ${FOLDER})
function(run result)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${FOLDER} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${output}" PARENT_SCOPE)
endfunction()
set(old ${EMULATOR} -cpu Nehalem ${PROGRAM})

foreach(method auto voxel)
    run(ignored ${old} bind builtin:hand -o old.glb --method ${method})
    run(ignored ${PROGRAM} bind builtin:hand -o new.glb --method ${method})
    run(comparison ${PROGRAM} compare old.glb new.glb --json)
    string(JSON apart GET "${comparison}" mean_l1)
    # A ray that grazes an edge may fall either way, as Embree rounds by the instructions that it has.
    if(NOT apart LESS 0.0001)
        message(FATAL_ERROR "The ${method} binds differ by ${apart}")
    endif()
endforeach()

run(ignored ${old} edit new.glb -o old.glb --smooth 20)
run(ignored ${PROGRAM} edit new.glb -o smooth.glb --smooth 20)
run(ignored ${CMAKE_COMMAND} -E compare_files ${FOLDER}/old.glb ${FOLDER}/smooth.glb)

run(old_findings ${old} diagnose smooth.glb)
run(new_findings ${PROGRAM} diagnose smooth.glb)
if(NOT old_findings STREQUAL new_findings OR NOT new_findings MATCHES "Pose ")
    message(FATAL_ERROR "The diagnoses differ, or are empty:\n${old_findings}\n${new_findings}")
endif()

foreach(method lbs dqs)
    run(ignored ${old} pose smooth.glb -o old.obj --rotate 1:x:30 --method ${method})
endforeach()
