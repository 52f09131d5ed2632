cmake_minimum_required(VERSION 3.13)
project(game C)

find_package(wits 99 QUIET)
if(wits_FOUND)
  message(FATAL_ERROR "Wits passes for a later release")
endif()
find_package(wits 1.0 REQUIRED)

add_executable(shared game.c)
target_link_libraries(shared wits::wits)

add_executable(static game.c)
target_link_libraries(static wits::static)
