# The image for `cross build --target armv7-unknown-linux-gnueabihf`; see docs/building.md.
#
# cross mounts the project and a Rust toolchain, so this holds only linkers and an emulator. That
# toolchain is for x86-64 on every host, Apple Silicon included, so the image must be too.
# It is the Debian release that scripts/build-arm is tested on, so both link the same C library.
FROM --platform=linux/amd64 debian:bookworm-slim

# gcc links the build scripts and prebake, which run in the container.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates gcc libc6-dev gcc-arm-linux-gnueabihf libc6-dev-armhf-cross qemu-user \
    && rm -rf /var/lib/apt/lists/*

# cross shares the target folder with the host, whose build scripts may need a newer C library than
# this one. So all but the finished binary is kept apart.
ENV CARGO_BUILD_BUILD_DIR=/target/cross
