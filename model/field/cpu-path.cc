// SPDX-License-Identifier: GPL-2.0-only

#include "cpu-path.h"

#include <cstdlib>
#include <string>

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace ns3::ecc
{

namespace
{

bool
Detect()
{
    if (const char* portable = std::getenv("EC_ELGAMAL_PORTABLE");
        portable && portable == std::string("1"))
    {
        return false;
    }
#ifdef __x86_64__
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    __builtin_cpu_init();
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_BMI2) && (b & bit_ADX) &&
           __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

bool&
Choice()
{
    static bool adx = Detect();
    return adx;
}

} // namespace

bool
UsesAdx()
{
    return Choice();
}

void
SetUsesAdx(bool adx)
{
    Choice() = adx;
}

} // namespace ns3::ecc
