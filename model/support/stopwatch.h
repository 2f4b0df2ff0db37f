// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_STOPWATCH_H
#define EC_STOPWATCH_H

#include <cstdint>
#include <ctime>

namespace ns3::ecc
{

/// @return the CPU time that this thread has used. Time spent waiting for a core is left out.
inline int64_t
GetThreadNanoseconds()
{
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * int64_t{1'000'000'000} + now.tv_nsec;
}

} // namespace ns3::ecc

#endif // EC_STOPWATCH_H
