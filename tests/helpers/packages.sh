# shellcheck shell=bash
# What the tests need installed, for tests/run and .ci/run.

# shellcheck disable=SC2034 # for the scripts that source this
test_packages=(g++ libcmocka-dev lua5.4 parallel cmake libsdl2-dev libsdl2-gfx-dev librecast-dev xvfb xauth xdotool
    mandoc luajit locales abigail-tools)
