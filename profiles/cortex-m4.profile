format = 1
name = cortex-m4
device = nRF52840 (Cortex-M4), 64 MHz
implementation = Emill's P256-Cortex-M4, in assembly
source = github.com/Emill/P256-Cortex-M4, README and assembly comments
clock_hz = 64000000
word_bits = 32
ram_bytes = 262144

# Cycles for each field operation. An inversion is an exponentiation in this library.
[secp256r1]
multiply = 231
square = 173
add = 47  # the mean of 52 to add and 42 to subtract
