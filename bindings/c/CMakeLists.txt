# Add this folder with add_subdirectory, and link maniple::static or maniple::shared. Cargo builds both.
cmake_minimum_required(VERSION 3.21)
project(maniple C)

set(MANIPLE_PROFILE release CACHE STRING "The Cargo profile to build with")
set(MANIPLE_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)

string(REGEX REPLACE "^(dev|test)$" debug folder "${MANIPLE_PROFILE}")
set(built "${MANIPLE_TARGET_DIR}/${folder}")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}maniple_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}maniple_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(import "${shared}.lib")

add_custom_target(maniple_cargo ALL
    COMMAND "${CARGO}" build --locked --profile "${MANIPLE_PROFILE}" --target-dir "${MANIPLE_TARGET_DIR}"
    BYPRODUCTS "${static}" "${shared}" "${import}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL)

add_library(maniple::static STATIC IMPORTED GLOBAL)
add_library(maniple::shared SHARED IMPORTED GLOBAL)
foreach(sort static shared)
    add_dependencies(maniple::${sort} maniple_cargo)
    set_target_properties(maniple::${sort} PROPERTIES
        IMPORTED_LOCATION "${${sort}}"
        INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/include")
endforeach()
set_target_properties(maniple::shared PROPERTIES IMPORTED_IMPLIB "${import}" IMPORTED_NO_SONAME TRUE)

# What Rust's standard library needs.
if(WIN32)
    target_link_libraries(maniple::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
    target_link_libraries(maniple::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

if(PROJECT_IS_TOP_LEVEL)
    enable_language(CXX)
    set(CMAKE_C_STANDARD 11)
    set(CMAKE_CXX_STANDARD 11)
    if(NOT MSVC)
        add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    endif()

    add_executable(tour examples/tour.c)
    target_link_libraries(tour maniple::static)
    foreach(source examples/fight.c tests/errors.c tests/host.cpp)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} maniple::shared)
    endforeach()

    include(CTest)
    foreach(name tour errors host)
        add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tests")
    endforeach()
endif()
