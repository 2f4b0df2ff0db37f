// SPDX-License-Identifier: GPL-2.0-only

// What both emulators share: the interface that emulator.py calls, and a meter that gives each
// cycle to the watched function that is running.

#include <stdint.h>
#include <string.h>

#define FLASH_BYTES 0x100000
#define MAX_WATCHED 256
#define MAX_DEPTH 64
#define ARGUMENTS 4

/// Runs a function until it returns to `stop`. @return NULL, or why it did not get there
const char* emulator_call(uint32_t function,
                          const uint32_t arguments[ARGUMENTS],
                          uint32_t stack,
                          uint32_t stop,
                          uint64_t cycleLimit,
                          uint32_t* result);
int emulator_write(uint32_t address, const uint8_t* bytes, uint32_t size); ///< @return 0 if done
int emulator_read(uint32_t address, uint8_t* bytes, uint32_t size);        ///< @return 0 if done
void emulator_close(void);

uint64_t meter_calls[MAX_WATCHED];  ///< By the number of the watched function
uint64_t meter_cycles[MAX_WATCHED]; ///< The same; number 0 has those outside all of them

static uint8_t g_watchedAt[FLASH_BYTES / 2];
static uint8_t g_opaque[MAX_WATCHED];
static unsigned g_depth;

static struct
{
    unsigned watched;
    uint32_t returnAddress;
} g_frames[MAX_DEPTH];

/**
 * Watches a function. An opaque one is charged for all that it calls, as an inversion is for its
 * products.
 */
void
meter_watch(uint32_t address, unsigned number, int opaque)
{
    g_watchedAt[address / 2] = number;
    g_opaque[number] = opaque;
}

static void
meter_forget(void)
{
    memset(g_watchedAt, 0, sizeof g_watchedAt);
}

static void
meter_restart(void)
{
    memset(meter_calls, 0, sizeof meter_calls);
    memset(meter_cycles, 0, sizeof meter_cycles);
    g_depth = 0;
}

static inline void
meter_spend(unsigned cycles)
{
    meter_cycles[g_frames[g_depth].watched] += cycles;
}

/// Notes that control has reached an address. After a tail call, two frames end together.
static inline void
meter_arrive(uint32_t address, uint32_t (*returnAddress)(void))
{
    while (g_depth > 0 && g_frames[g_depth].returnAddress == address)
    {
        --g_depth;
    }
    const unsigned watched = g_watchedAt[address / 2];
    if (watched && !g_opaque[g_frames[g_depth].watched] && g_depth + 1 < MAX_DEPTH)
    {
        ++meter_calls[watched];
        g_frames[++g_depth].watched = watched;
        g_frames[g_depth].returnAddress = returnAddress();
    }
}
