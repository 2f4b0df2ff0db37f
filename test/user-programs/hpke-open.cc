// SPDX-License-Identifier: GPL-2.0-only

// Opens another implementation's HPKE messages, as one flow: hpke-open SCHEME CURVE KEY.pem.
// Each line of its input is a sequence number and enc and ct in hex. It prints each plaintext in
// hex.

#include "../../model/support/files.h"
#include "../../model/support/text.h"

#include "ns3/ec-error.h"
#include "ns3/ec-scheme.h"

#include <iostream>

using namespace ns3::ecc;

int
main(int argc, char* argv[])
{
    if (argc != 4)
    {
        return 2;
    }
    const Curve curve = Curve::Find(argv[2]);
    const auto scheme = MakeScheme(argv[1], curve, /* compressed = */ false);
    const Scalar secret = ParsePemKey(curve, ReadFile(argv[3], 4096));
    const auto group = curve.MakeGroup();
    const auto multiplier = MakeMultiplier("wnaf", curve);
    uint32_t sequence = 0;
    for (std::string hex; std::cin >> sequence >> hex;)
    {
        const Bytes message = ParseHex(hex);
        const uint64_t size = message.size() - scheme->GetCiphertextBytes(0);
        try
        {
            std::cout
                << ToHex(
                       scheme->DecryptInFlow(*group, *multiplier, secret, sequence, message, size))
                << '\n';
        }
        catch (const RejectedError& refusal)
        {
            std::cout << refusal.what() << '\n';
        }
    }
    return 0;
}
