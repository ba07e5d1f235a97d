# The image for `cross build --target armv7-unknown-linux-gnueabihf`; see docs/building.md.
#
# cross mounts the host's Rust toolchain and the project, so this holds only linkers and an emulator.
# It is the Debian release that scripts/build-arm is tested on, so both link the same C library.
FROM debian:bookworm-slim

# gcc links the build scripts and prebake, which run on the host's architecture.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates gcc libc6-dev gcc-arm-linux-gnueabihf libc6-dev-armhf-cross qemu-user \
    && rm -rf /var/lib/apt/lists/*
