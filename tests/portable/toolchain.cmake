# Clang for 32-bit x86, with the libc++ and libc that tools/standalone/fetch has unpacked in PACKAGES.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PACKAGES)
set(sysroot ${PACKAGES}/sysroot)
set(CMAKE_C_COMPILER clang-16)
set(CMAKE_CXX_COMPILER clang++-16)

# The old x87 unit rounds unlike any other processor, so doubles use SSE. But char is unsigned, as on
# ARM, and the code for machines that have no SSE2 is the code that is compiled. Boost and xxHash are
# only headers, so the machine's own serve.
set(CMAKE_C_FLAGS_INIT
    "--target=i686-linux-gnu --sysroot=${sysroot} -msse2 -U__SSE2__ -funsigned-char -idirafter /usr/include")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -nostdinc++ -isystem ${sysroot}/usr/lib/llvm-16/include/c++/v1")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -stdlib=libc++ -L${sysroot}/usr/lib/llvm-16/lib")
