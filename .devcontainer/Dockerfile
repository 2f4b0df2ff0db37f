# Debian 12 with ns-3 and all that scripts/run and the labs need, for x86-64 and 64-bit Arm.
FROM debian:12

RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    ca-certificates cmake g++ git libgmp-dev libns3-dev libssl-dev ninja-build openssl \
    python3 python3-venv sudo tshark valgrind

# Work is not done as root, under which tshark may refuse the labs' dissector.
RUN useradd --create-home --shell /bin/bash user && \
    echo 'user ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/user
USER user
