// SPDX-License-Identifier: GPL-2.0-only

#include "bench-suites.h"

#include "ns3/ec-device-profile.h"

namespace ns3::ecc
{

namespace
{

using Task = std::function<void(Group&)>;

/// A published timing that was not used to set a profile, of a library that is not emulated.
struct Reference
{
    std::string profile;
    std::string curve;
    std::string operation;
    double cycles;     ///< As published
    std::string basis; ///< What our prediction runs
    Task task;
};

/// Published point counts, run through our formulas and ended by one normalisation.
Task
PointCounts(unsigned doublings, unsigned additions, bool mixed)
{
    return [=](Group& group) {
        const Curve& curve = group.GetCurve();
        Point term = curve.GetGenerator();
        Point sum = term;
        if (!mixed)
        {
            curve.MakeGroup()->Triple(term);
        }
        group.DoubleTimes(sum, doublings);
        for (unsigned i = 0; i < additions; ++i)
        {
            group.Add(sum, term);
        }
        group.Normalize(sum);
    };
}

/**
 * @return a task that runs one of our algorithms in place of the library's. Building a fixed base's
 *         table is not counted.
 */
Task
Product(const std::string& algorithm, bool fixedBase, const RandomBytes& random)
{
    return [=](Group& group) {
        const Curve& curve = group.GetCurve();
        const auto multiplier = MakeMultiplier(algorithm, curve);
        multiplier->Prepare(fixedBase ? *curve.MakeGroup() : group, curve.GetGenerator());
        Point product = multiplier->Multiply(group, RandomScalar(curve, random));
        group.Normalize(product);
    };
}

void
Decompress(Group& group)
{
    group.Decompress(group.GetCurve().GetParameters().gx, false);
}

Task
Verification(const RandomBytes& random)
{
    return [=](Group& group) {
        const Curve& curve = group.GetCurve();
        const auto signer = curve.MakeGroup();
        const KeyPair keys = MakeKeyPair(curve, RandomScalar(curve, random));
        const auto multiplier = MakeMultiplier("wnaf", curve);
        multiplier->Prepare(*signer, curve.GetGenerator());
        const Bytes digest(32, 0x5a);
        const auto method = MakeDoubleMultiplier("interleaved-wnaf", curve);
        method->Prepare(group, curve.GetGenerator(), keys.publicKey);
        VerifyDigest(group,
                     *method,
                     digest,
                     SignDigest(*signer, *multiplier, keys.secret, digest, random));
    };
}

std::vector<Reference>
ListReferences(const RandomBytes& random)
{
    const std::string basis = "our co-z-ladder";
    const Task ladder = Product("co-z-ladder", false, random);
    return {
        {"cortex-m4",
         "secp256r1",
         "kG",
         327e3,
         "31 doublings and 63 mixed additions",
         PointCounts(31, 63, true)},
        {"cortex-m4",
         "secp256r1",
         "kP",
         906e3,
         "253 doublings and 70 additions",
         PointCounts(253, 70, false)},
        {"cortex-m4", "secp256r1", "decompression", 48e3, "our decompression", Decompress},
        {"cortex-m4",
         "secp256r1",
         "ECDSA verification",
         976e3,
         "our interleaved-wnaf",
         Verification(random)},
        {"cortex-m0", "secp128r1", "ECDH", 89.9 * 48e3, basis, ladder},
        {"cortex-m0", "secp192r1", "ECDH", 175.7 * 48e3, basis, ladder},
        {"cortex-m0", "secp384r1", "ECDH", 1370.3 * 48e3, basis, ladder},
        {"atmega", "secp160r1", "ECDH", 470 * 16e3, basis, ladder},
        {"atmega", "secp192r1", "ECDH", 810 * 16e3, basis, ladder},
        {"raspberry-pi", "secp160r1", "ECDH", 2.3 * 700e3, basis, ladder},
        {"raspberry-pi", "secp192r1", "ECDH", 2.7 * 700e3, basis, ladder},
        {"msp430",
         "secp192r1",
         "kP",
         15'761'884,
         "our montgomery-ladder",
         Product("montgomery-ladder", false, random)},
        {"esp32",
         "secp256k1",
         "kG",
         6134 * 240,
         "our fixed-base-comb",
         Product("fixed-base-comb", true, random)},
        {"esp32", "secp256k1", "kP", 12752 * 240, "our glv", Product("glv", false, random)},
    };
}

/// A whole operation of a library on an emulated core, with keys that did not set its profile.
struct MeasuredRun
{
    const char* profile;
    const char* curve;
    const char* operation;
    uint64_t emulated;  ///< Cycles
    uint64_t published; ///< Cycles on the real board; 0 if there is no figure
    bool fitted;        ///< Whether the profile's memory factor was fitted on that figure
    uint64_t muls;
    uint64_t sqrs;
    uint64_t adds;
    uint64_t invs;
    uint64_t orderMuls;
    uint64_t orderInvs;
    uint64_t pointAdds;
    uint64_t pointDoubles;
    uint64_t scannedBytes;

    OperationCounts GetCounts() const
    {
        OperationCounts counts;
        counts.fieldMuls = muls + orderMuls;
        counts.fieldSqrs = sqrs;
        counts.fieldAdds = adds;
        counts.fieldInvs = invs + orderInvs;
        counts.orderMuls = orderMuls;
        counts.orderInvs = orderInvs;
        counts.pointAdds = pointAdds;
        counts.pointDoubles = pointDoubles;
        counts.scannedBytes = scannedBytes;
        return counts;
    }
};

constexpr MeasuredRun MEASURED_RUNS[] = {
#include "../../profiles/checks/atmega-micro-ecc.inc"
#include "../../profiles/checks/lpc1114-micro-ecc.inc"
#include "../../profiles/checks/nrf52840-emill.inc"
#include "../../profiles/checks/nrf52840-libsecp256k1.inc"
#include "../../profiles/checks/nrf52840-mbedtls.inc"
#include "../../profiles/checks/nrf52840-micro-ecc.inc"
#include "../../profiles/checks/nrf52840-wolfssl.inc"
#include "../../profiles/checks/stm32f091-mbedtls.inc"
};

/// A profile's prediction of one operation, on its board.
struct Prediction
{
    const DeviceProfile& profile;
    const Curve& curve;
    std::string operation;
    std::string basis; ///< Whose counts were priced
    double cycles;
};

/// @return a row that sets a prediction against emulated, published or fitted cycles
CsvRow
Compare(const Prediction& prediction, const std::string& against, double cycles)
{
    const bool emulated = against == "emulated";
    // The emulator's memory never makes the core wait, so the memory factor is taken out.
    const double predicted = prediction.cycles / (emulated ? prediction.profile.memoryFactor : 1);
    const std::optional<uint64_t> whole = std::llround(cycles);
    CsvRow row;
    row.AddText("profile", prediction.profile.name);
    row.AddText("curve", prediction.curve.GetName());
    row.AddText("operation", prediction.operation);
    row.AddText("basis", prediction.basis);
    row.AddWhole("published_cycles", emulated ? std::nullopt : whole);
    row.AddWhole("predicted_cycles", std::llround(predicted));
    row.AddReal("error_percent", std::llround(1000 * (predicted / cycles - 1)) / 10.0);
    row.AddBool("extrapolated", prediction.profile.IsExtrapolated(prediction.curve));
    row.AddText("against", against);
    row.AddWhole("emulated_cycles", emulated ? whole : std::nullopt);
    return row;
}

} // namespace

void
BenchValidation(Bench& bench)
{
    for (const Reference& reference : ListReferences(bench.random))
    {
        const DeviceProfile profile = DeviceProfile::Find(reference.profile);
        const Curve curve = Curve::Find(reference.curve);
        const auto group = curve.MakeGroup();
        for (uint64_t i = 0; i < bench.count; ++i)
        {
            reference.task(*group);
        }
        const double cycles =
            profile.GetSeconds(curve, group->GetCounts()) * profile.clockHz / bench.count;
        const Prediction prediction{profile, curve, reference.operation, reference.basis, cycles};
        bench.Print(Compare(prediction, "published", reference.cycles));
    }
    for (const MeasuredRun& run : MEASURED_RUNS)
    {
        const DeviceProfile profile = DeviceProfile::Find(run.profile);
        const Curve curve = Curve::Find(run.curve);
        const double cycles = profile.GetSeconds(curve, run.GetCounts()) * profile.clockHz;
        const Prediction prediction{profile, curve, run.operation, "the library's counts", cycles};
        bench.Print(Compare(prediction, "emulated", run.emulated));
        if (run.published > 0)
        {
            bench.Print(Compare(prediction, run.fitted ? "fitted" : "published", run.published));
        }
    }
}

} // namespace ns3::ecc
