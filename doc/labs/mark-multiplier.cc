// SPDX-License-Identifier: GPL-2.0-only

// What `lab check --run-code` builds around a student's class MyMultiplier. The student's own main
// is never called.
//
//   marker REPORT CURVE K...
//
// REPORT gets the points in the table and the additions for each K. If the battery fails, it gets
// the reason, and the status is 1.

#define main StudentMain    // NOLINT(readability-identifier-naming)
#include "my-multiplier.cc" // NOLINT(bugprone-suspicious-include)
#undef main

#include <fstream>

int
main(int argc, char* argv[])
{
    using namespace ns3::ecc;
    const std::string name = "marked";
    RegisterMultiplier<MyMultiplier>(name);
    std::ofstream report(argv[1]);
    try
    {
        for (const std::string& curve : Curve::List())
        {
            if (const auto failure = CheckMultiplier(name, Curve::Find(curve)))
            {
                report << "gives a wrong product for k = " << failure->k.ToString() << " on "
                       << curve;
                return 1;
            }
        }
        const Curve curve = Curve::Find(argv[2]);
        const auto multiplier = MakeMultiplier(name, curve);
        multiplier->Prepare(*curve.MakeGroup(), curve.GetGenerator());
        report << multiplier->GetTablePoints();
        for (int i = 3; i < argc; ++i)
        {
            const auto group = curve.MakeGroup();
            multiplier->Multiply(*group, Scalar::Parse(argv[i]));
            report << ' ' << group->GetCounts().pointAdds;
        }
        return 0;
    }
    catch (const std::bad_alloc&)
    {
        report << "went over the limit of memory";
    }
    catch (const std::exception& error)
    {
        report << "threw an exception: " << error.what();
    }
    return 1;
}
