# -*- mode: python -*-
"""Builds ec-elgamal as contrib/ec-elgamal under waf, which ns-3 used until 3.35."""

MATH_SOURCES = [
    "model/support/files.cc",
    "model/support/settings-file.cc",
    "model/support/text.cc",
    "model/field/binary-field.cc",
    "model/field/cpu-path.cc",
    "model/field/ec-scalar.cc",
    "model/field/gmp-field.cc",
    "model/field/integer.cc",
    "model/field/number-theory.cc",
    "model/field/safegcd.cc",
    "model/curve/binary-group.cc",
    "model/curve/catalogue.cc",
    "model/curve/curve-file.cc",
    "model/curve/curve-pem.cc",
    "model/curve/curve-theory.cc",
    "model/curve/ec-curve.cc",
    "model/curve/ec-group.cc",
    "model/curve/ec-point.cc",
    "model/curve/group-factory.cc",
    "model/curve/groups-k256.cc",
    "model/curve/groups-p256.cc",
    "model/curve/groups-p384.cc",
    "model/curve/groups-p521.cc",
    "model/curve/lopez-dahab-group.cc",
    "model/curve/openssl-bridge.cc",
    "model/curve/point-encoding.cc",
    "model/recoding/ec-recoding.cc",
    "model/recoding/joint-forms.cc",
    "model/recoding/lattice.cc",
    "model/recoding/m-ary-shape.cc",
    "model/recoding/tau-adic.cc",
    "model/multiplier/2k-ary.cc",
    "model/multiplier/algorithm.cc",
    "model/multiplier/battery.cc",
    "model/multiplier/double-and-add.cc",
    "model/multiplier/ec-multiplier.cc",
    "model/multiplier/fixed-base-comb.cc",
    "model/multiplier/fixed-window.cc",
    "model/multiplier/glv.cc",
    "model/multiplier/interleaved-wnaf.cc",
    "model/multiplier/isd.cc",
    "model/multiplier/jsf.cc",
    "model/multiplier/jsf5.cc",
    "model/multiplier/m-ary-binary.cc",
    "model/multiplier/m-ary-hardened.cc",
    "model/multiplier/m-ary-signed.cc",
    "model/multiplier/m-ary.cc",
    "model/multiplier/montgomery-ladder.cc",
    "model/multiplier/naf.cc",
    "model/multiplier/openssl.cc",
    "model/multiplier/registry.cc",
    "model/multiplier/right-to-left.cc",
    "model/multiplier/shamir.cc",
    "model/multiplier/signed-table.cc",
    "model/multiplier/sliding-window.cc",
    "model/multiplier/tau-naf.cc",
    "model/multiplier/wnaf.cc",
    "model/scheme/ecdsa.cc",
    "model/scheme/elgamal.cc",
    "model/scheme/embedding.cc",
    "model/scheme/hybrid.cc",
    "model/scheme/keys.cc",
    "model/scheme/pem-keys.cc",
    "model/scheme/schemes.cc",
    "model/scheme/symmetric.cc",
]
SOURCES = [
    "model/network/ec-device-profile.cc",
    "model/network/ec-elgamal-application.cc",
    "model/network/ec-elgamal-header.cc",
    "model/network/ec-energy-model.cc",
    "model/network/ec-processor.cc",
    "model/network/inlet.cc",
    "model/network/outlet.cc",
    "model/network/profile-file.cc",
    "model/network/reassembly.cc",
    "model/network/receiver.cc",
    "model/network/sender.cc",
    "model/network/shared-tables.cc",
    "model/network/table-plan.cc",
    "helper/ec-collector.cc",
    "helper/ec-elgamal-helper.cc",
    "helper/ec-graph.cc",
    "helper/ec-topology.cc",
    "helper/programs/bench-formulas.cc",
    "helper/programs/bench-multipliers.cc",
    "helper/programs/bench-peers.cc",
    "helper/programs/bench-recodings.cc",
    "helper/programs/bench-validation.cc",
    "helper/programs/bench.cc",
    "helper/programs/calc.cc",
    "helper/programs/calculation.cc",
    "helper/programs/calibrate.cc",
    "helper/programs/csv-row.cc",
    "helper/programs/explain.cc",
    "helper/programs/five-nodes.cc",
    "helper/programs/multiplier-options.cc",
    "helper/programs/narrating-group.cc",
    "helper/programs/ns3-settings.cc",
    "helper/programs/options.cc",
    "helper/programs/peak-memory.cc",
    "helper/programs/peers.cc",
    "helper/programs/run-files.cc",
    "helper/programs/run-report.cc",
    "helper/programs/scenario.cc",
    "helper/programs/units.cc",
]
HEADERS = [
    "model/support/ec-error.h",
    "model/field/ec-counts.h",
    "model/field/ec-scalar.h",
    "model/curve/ec-curve.h",
    "model/curve/ec-group.h",
    "model/curve/ec-point.h",
    "model/recoding/ec-recoding.h",
    "model/multiplier/ec-multiplier.h",
    "model/scheme/ec-scheme.h",
    "model/network/ec-device-profile.h",
    "model/network/ec-elgamal-application.h",
    "model/network/ec-elgamal-header.h",
    "model/network/ec-energy-model.h",
    "model/network/ec-processor.h",
    "helper/ec-collector.h",
    "helper/ec-elgamal-helper.h",
    "helper/ec-graph.h",
    "helper/ec-topology.h",
    "helper/programs/ec-heap-meter.h",
    "helper/programs/ec-programs.h",
]
TEST_SOURCES = [
    "test/counts-test.cc",
    "test/device-test.cc",
    "test/ecdsa-test.cc",
    "test/fast-paths-test.cc",
    "test/faults-test.cc",
    "test/field-test.cc",
    "test/group-test.cc",
    "test/multiplier-test.cc",
    "test/papers-test.cc",
    "test/recoding-test.cc",
    "test/scheme-test.cc",
    "test/timing-test.cc",
    "test/transport-test.cc",
    "test/wire-test.cc",
]
PROGRAMS = [
    "ec-elgamal-bench",
    "ec-elgamal-calc",
    "ec-elgamal-five-nodes",
    "ec-elgamal-minimal",
    "ec-elgamal-own-multiplier",
]

MODULE = "ec-elgamal"
EXTERNAL = ["EC_GMP", "EC_OPENSSL"]
OPTIMISE = ["-O2", "-fno-tree-vectorize", "-fvisibility-inlines-hidden"]
OPENSSL_PROBE = """
#include <openssl/ec.h>
int main() { return EC_GROUP_get_field_type(EC_GROUP_new_by_curve_name(714)) == 0; }
"""


def configure(conf):
    found = {
        "GMP (install libgmp-dev)": conf.check_cxx(
            header_name="gmpxx.h", lib=["gmpxx", "gmp"], uselib_store="EC_GMP", mandatory=False
        ),
        "OpenSSL 3 or later (install libssl-dev)": conf.check_cxx(
            fragment=OPENSSL_PROBE,
            lib=["crypto", "pthread", "dl"],
            uselib_store="EC_OPENSSL",
            msg="Checking for OpenSSL 3",
            mandatory=False,
        ),
    }
    missing = [package for package, present in found.items() if not present]
    conf.report_optional_feature(MODULE, MODULE, not missing, "needs " + " and ".join(missing))
    if missing:
        conf.env["MODULES_NOT_BUILT"].append(MODULE)


def embed_profiles(bld):
    """Compiles the shipped profiles in, so that they work from any folder."""
    profiles = sorted(bld.path.ant_glob("profiles/*.profile"), key=lambda node: node.name)
    folder = bld.path.get_bld().make_node("generated")
    folder.mkdir()
    folder.make_node("ec-shipped-profiles.inc").write(
        "".join(f'R"profile({node.read()})profile",\n' for node in profiles)
    )
    return folder


def build(bld):
    if MODULE in bld.env["MODULES_NOT_BUILT"]:
        return

    module = bld.create_ns3_module(MODULE, ["internet", "point-to-point", "energy"])
    module.source = MATH_SOURCES + SOURCES
    module.use.extend(EXTERNAL)
    module.env.append_value("INCLUDES", embed_profiles(bld).abspath())
    module.env.append_value("DEFINES", f'EC_NS3_RELEASE="{bld.env.VERSION}"')
    # waf has no flags for single files, so the whole module is optimised.
    module.env.append_value("CXXFLAGS", OPTIMISE)

    tests = bld.create_ns3_module_test_library(MODULE)
    tests.source = TEST_SOURCES
    tests.use.extend(EXTERNAL)
    tests.env.append_value("CXXFLAGS", OPTIMISE)
    tests.env.append_value("DEFINES", f'EC_TEST_DIR="{bld.path.abspath()}/test"')

    headers = bld(features="ns3header")
    headers.module = MODULE
    headers.source = HEADERS

    if bld.env["ENABLE_EXAMPLES"]:
        bld.env["EC_PROGRAMS"] = PROGRAMS
        bld.recurse("examples")
