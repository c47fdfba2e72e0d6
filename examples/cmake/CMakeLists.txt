cmake_minimum_required(VERSION 3.21)
project(textures NONE)

find_package(normbake REQUIRED)
normbake_add_textures(normals
    SOURCES ../../images/bricks_height.png ../../images/stones_height.png
    DESTINATION baked
    TYPE dds
    OPTIONS --format bc5 --depth 2%)
