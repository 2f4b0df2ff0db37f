// SPDX-License-Identifier: GPL-2.0-only

// Multiplies by scalars that Valgrind takes for uninitialised memory, so that it reports any branch
// or address that depends on them. The argument names the algorithm.

#include "../../model/field/cpu-path.h"
#include "../../model/field/declassify.h"

#include "ns3/ec-scheme.h"

#include <algorithm>
#include <iostream>
#include <random>
#include <valgrind/memcheck.h>

using namespace ns3::ecc;

int
main(int argc, char* argv[])
{
    if (argc != 2 || !RUNNING_ON_VALGRIND)
    {
        std::cerr << "usage: valgrind ec-elgamal-constant-time ALGORITHM\n";
        return 2;
    }
    g_onDeclassify = [](const void* value, size_t size) { VALGRIND_MAKE_MEM_DEFINED(value, size); };
    std::mt19937 engine(1);
    const RandomBytes random = [&](uint8_t* bytes, size_t size) {
        std::generate_n(bytes, size, std::ref(engine));
    };
    const Algorithm& algorithm = FindAlgorithm(argv[1]);
    for (const bool adx : {false, true})
    {
        SetUsesAdx(adx);
        for (const char* name : {"secp256k1", "secp256r1", "secp384r1", "secp521r1"})
        {
            for (const auto& system : ListCoordinates())
            {
                const Coordinates coordinates = ParseCoordinates(system);
                if (!algorithm.sumsEntries && coordinates != Coordinates::JACOBIAN)
                {
                    continue;
                }
                const Curve curve = Curve::Find(name);
                const auto group = curve.MakeGroup(coordinates);
                const auto multiplier = MakeMultiplier(algorithm.name, curve, {coordinates});
                multiplier->Prepare(*group, curve.GetGenerator(), 3);
                group->SetRandom([&](uint8_t* bytes, size_t size) {
                    random(bytes, size);
                    VALGRIND_MAKE_MEM_UNDEFINED(bytes, size);
                });
                const std::vector<Scalar> secrets{0, RandomScalar(curve, random)};
                VALGRIND_MAKE_MEM_UNDEFINED(secrets.data(), secrets.size() * sizeof(Scalar));
                multiplier->MultiplyAll(*group, secrets);
                multiplier->Multiply(*group, secrets[1]);
                std::cout << name << ' ' << system << '\n';
            }
        }
    }
    return 0;
}
