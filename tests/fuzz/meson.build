# Harnesses for libFuzzer.
