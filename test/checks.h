// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_CHECKS_H
#define EC_CHECKS_H

#include "ns3/ec-error.h"
#include "ns3/ec-scheme.h"
#include "ns3/nstime.h"
#include "ns3/test.h"

#include <cmath>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>

namespace ns3::ecc
{

/// A test case that is a function. Its checks report the caller's line, and do not stop the case.
class Checks : public TestCase
{
  public:
    using Body = std::function<void(Checks&)>; ///< The test

    /// Names a test.
    Checks(const std::string& name, Body body)
        : TestCase(name),
          m_body(std::move(body))
    {
    }

    /// Checks that two printable values are equal.
    template <class A, class B>
    void Equal(const A& actual,
               const B& expected,
               const std::string& what,
               const char* file = __builtin_FILE(),
               int line = __builtin_LINE())
    {
        Report(actual == static_cast<A>(expected), actual, expected, what, file, line);
    }

    /// Checks that a number is within a tolerance of another.
    void Near(double actual,
              double expected,
              double tolerance,
              const std::string& what,
              const char* file = __builtin_FILE(),
              int line = __builtin_LINE())
    {
        Report(std::abs(actual - expected) <= tolerance, actual, expected, what, file, line);
    }

    /// Checks a condition.
    void True(bool condition,
              const std::string& what,
              const char* file = __builtin_FILE(),
              int line = __builtin_LINE())
    {
        Report(condition, condition, true, what, file, line);
    }

    /// Checks that two times are equal, but for the rounding of a few events.
    void SameTime(Time actual,
                  Time expected,
                  const std::string& what,
                  const char* file = __builtin_FILE(),
                  int line = __builtin_LINE())
    {
        Near(actual.GetSeconds(), expected.GetSeconds(), 5e-9, what, file, line);
    }

    /// Checks that a call throws an InputError whose text holds some words.
    void Refuses(const std::function<void()>& call,
                 const std::string& words,
                 const char* file = __builtin_FILE(),
                 int line = __builtin_LINE())
    {
        std::string message = "(accepted)";
        try
        {
            call();
        }
        catch (const InputError& error)
        {
            message = error.what();
        }
        Report(message.find(words) != std::string::npos, message, words, "refusal", file, line);
    }

  private:
    void DoRun() override
    {
        try
        {
            m_body(*this);
        }
        catch (const std::exception& error)
        {
            True(false, std::string("threw: ") + error.what());
        }
        True(m_checks > 0, "the case checked something");
    }

    /// Counts a check, and reports the first few that fail.
    template <class A, class B>
    void Report(bool passed,
                const A& actual,
                const B& expected,
                const std::string& what,
                const char* file,
                int line)
    {
        ++m_checks;
        if (!passed && m_failures++ < 10)
        {
            std::ostringstream got;
            std::ostringstream wanted;
            got.precision(12);
            wanted.precision(12);
            got << actual;
            wanted << expected;
            ReportTestFailure(what, got.str(), wanted.str(), what, file, line);
        }
    }

    Body m_body;          ///< The test
    size_t m_checks{0};   ///< Made so far
    size_t m_failures{0}; ///< Checks that have failed
};

/// A suite of such cases.
class CheckSuite : public TestSuite
{
  public:
    /// Registers the suite.
    CheckSuite(const std::string& name,
               const std::vector<std::pair<std::string, Checks::Body>>& cases)
        : TestSuite("ec-elgamal-" + name, TestSuite::Type::UNIT)
    {
        for (const auto& [title, body] : cases)
        {
            AddTestCase(new Checks(title, body));
        }
    }
};

/// @return the words after the first, of each line in test/vectors/FILE that starts with `kind`
inline std::vector<std::vector<std::string>>
ReadVectors(const std::string& file, const std::string& kind)
{
    std::ifstream input(std::string(EC_TEST_DIR) + "/vectors/" + file);
    std::vector<std::vector<std::string>> rows;
    for (std::string line; std::getline(input, line);)
    {
        std::istringstream words(line);
        if (std::string first; words >> first && first == kind)
        {
            rows.emplace_back(std::istream_iterator<std::string>(words),
                              std::istream_iterator<std::string>());
        }
    }
    if (rows.empty())
    {
        throw std::runtime_error("no " + kind + " in " + file);
    }
    return rows;
}

/// @return repeatable random bytes that do not come from ns-3's streams
inline RandomBytes
SeededBytes(unsigned seed = 1)
{
    return [engine = std::make_shared<std::mt19937>(seed)](uint8_t* bytes, size_t size) {
        for (size_t i = 0; i < size; ++i)
        {
            bytes[i] = (*engine)();
        }
    };
}

/// @return every coordinate system that a curve has
inline std::vector<Coordinates>
AllCoordinates(const Curve& curve)
{
    std::vector<Coordinates> all;
    for (const auto& name : ListCoordinates())
    {
        if (name != "affine-composite" || !curve.GetParameters().binary)
        {
            all.push_back(ParseCoordinates(name));
        }
    }
    return all;
}

/// @return the curves that have a fixed-width field
inline std::vector<std::string>
TunedCurves()
{
    return {"secp256k1", "secp256r1", "secp384r1", "secp521r1"};
}

/// @return kP by OpenSSL
inline Point
OracleProduct(const Curve& curve, const Scalar& k, const Point& p)
{
    const auto group = curve.MakeGroup();
    const auto oracle = MakeMultiplier("openssl", curve);
    oracle->Prepare(*group, p);
    return oracle->Multiply(*group, k);
}

} // namespace ns3::ecc

#endif // EC_CHECKS_H
