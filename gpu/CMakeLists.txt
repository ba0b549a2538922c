option(WEIGHTROOM_CUDA "Build the CUDA kernels when nvcc is found" ON)

# NVIDIA's installer leaves nvcc off the PATH. An nvcc that cannot work with this g++ counts as not found.
if(WEIGHTROOM_CUDA AND NOT DEFINED ENV{CUDACXX})
    find_program(WEIGHTROOM_NVCC nvcc PATHS /usr/local/cuda/bin)
    if(WEIGHTROOM_NVCC)
        set(ENV{CUDACXX} ${WEIGHTROOM_NVCC})
    endif()
endif()
if(WEIGHTROOM_CUDA AND DEFINED ENV{CUDACXX})
    include(CheckLanguage)
    check_language(CUDA)
endif()

if(WEIGHTROOM_CUDA AND CMAKE_CUDA_COMPILER)
    # Machine code for Turing, Ampere and Ada, and Hopper; and PTX, which the driver compiles for newer GPUs.
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
        set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
    endif()
    enable_language(CUDA)
endif()

weightroom_library(gpu)
set_target_properties(gpu PROPERTIES UNITY_BUILD OFF) # gpu_check must link only the objects that it uses.
target_link_libraries(gpu PUBLIC engine)
target_compile_options(gpu PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)

# The engine's headers are C++20, which nvcc reads from version 12 on.
if(WEIGHTROOM_CUDA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    message(STATUS "CUDA kernels: nvcc ${CMAKE_CUDA_COMPILER_VERSION}, for ${CMAKE_CUDA_ARCHITECTURES}")
    find_package(CUDAToolkit REQUIRED)
    # CMake 3.25.1 does not know nvcc's flag for C++20.
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
    target_sources(gpu PRIVATE cuda_device.cu)
    set_target_properties(gpu PROPERTIES CUDA_STANDARD 20)
    # A kernel that spills its registers fails the build. Unfused arithmetic gives the CPU's very bits.
    set(cuda_options --Werror=all-warnings --fmad=false -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
    target_compile_options(gpu PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")
    target_compile_definitions(gpu PRIVATE WEIGHTROOM_HAS_CUDA)
    target_link_libraries(gpu PRIVATE CUDA::cudart_static)
else()
    message(STATUS "CUDA kernels: not built (they need WEIGHTROOM_CUDA and nvcc 12 or newer)")
endif()

# It uses none of the engine's shared libraries, so it can be copied alone to a machine with a GPU.
add_executable(gpu_check main.cpp)
target_compile_options(gpu_check PRIVATE ${WEIGHTROOM_WARNINGS})
target_link_options(gpu_check PRIVATE LINKER:--as-needed -static-libstdc++ -static-libgcc)
target_link_libraries(gpu_check PRIVATE gpu)
