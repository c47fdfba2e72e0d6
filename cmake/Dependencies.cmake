# The system's libraries. tools/packages.txt names them for Debian and Ubuntu.

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(KISSFFT REQUIRED IMPORTED_TARGET kissfft-float)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
# These two are compiled from their headers.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The heavy ones are optional: a file that needs one that is missing gets a message naming it.
# -DCMAKE_DISABLE_FIND_PACKAGE_<name>=ON leaves one out.
find_package(astcenc QUIET)
find_package(TIFF 4.5 QUIET)
set(CMAKE_MESSAGE_LOG_LEVEL WARNING) # Debian's Imath complains of Python bindings that nothing here uses.
find_package(OpenEXR 3 CONFIG QUIET)
unset(CMAKE_MESSAGE_LOG_LEVEL)
find_package(assimp 5.1 CONFIG QUIET)
