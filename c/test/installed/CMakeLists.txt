cmake_minimum_required(VERSION 3.15)
project(installed LANGUAGES C)

find_package(vrdx REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(consumer main.c ../../harness/harness.c)
set_target_properties(consumer PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_definitions(consumer PRIVATE PACKAGE_MINOR=${vrdx_VERSION_MINOR})
target_include_directories(consumer PRIVATE .. ../../harness)
target_link_libraries(consumer PRIVATE vrdx::vrdx Vulkan::Vulkan)
