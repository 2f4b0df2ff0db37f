// SPDX-License-Identifier: GPL-2.0-only

#include "cpu-path.h"

#include "../support/text.h"

#include "ns3/ec-error.h"

#include <array>
#include <cstdlib>
#include <optional>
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

LaneSet
DetectLaneSet()
{
    const std::vector<LaneSet> sets = ListLaneSets();
    const char* wanted = std::getenv("EC_ELGAMAL_LANES");
    if (!wanted || !*wanted)
    {
        return Detect() ? sets.back() : LaneSet::NONE;
    }
    std::vector<std::string> names;
    for (const LaneSet set : sets)
    {
        names.emplace_back(GetName(set));
        if (ToLower(Trim(wanted)) == names.back())
        {
            return set;
        }
    }
    throw InputError("EC_ELGAMAL_LANES=" + Printable(wanted) +
                     ": on this processor, expected one of " + Join(names));
}

std::optional<LaneSet> g_laneSetOverride;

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

std::vector<LaneSet>
ListLaneSets()
{
    std::vector<LaneSet> sets{LaneSet::NONE, LaneSet::PLAIN};
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2"))
    {
        sets.push_back(LaneSet::AVX2);
    }
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512ifma"))
    {
        sets.push_back(LaneSet::IFMA);
    }
#endif
    return sets;
}

const char*
GetName(LaneSet set)
{
    return std::array{"none", "plain", "avx2", "ifma"}.at(static_cast<size_t>(set));
}

LaneSet
GetLaneSet()
{
    static const LaneSet detected = DetectLaneSet();
    return g_laneSetOverride.value_or(detected);
}

void
SetLaneSet(LaneSet set)
{
    g_laneSetOverride = set;
}

} // namespace ns3::ecc
