// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_SUM_WORKLOAD_H
#define EC_SUM_WORKLOAD_H

#include "options.h"

#include "ns3/ec-meter-helper.h"
#include "ns3/ec-scenario.h"

#include <set>

namespace ns3::ecc
{

/// The word for private sums in --scheme. They encrypt numbers, so the registry does not have them.
constexpr const char* ADDITIVE = "additive";

/// The options that only --scheme=additive has a use for.
const std::vector<std::string>& ListSumOptions();

/// @return the value of --trustees: "none" or "T/N". Throws InputError.
std::string ReadTrustees(const std::string& text);

/// @return the nodes in "none" or a list such as "1,3". Throws InputError.
std::set<uint32_t> ParseNodes(const std::string& text);

/// @return such nodes, separated by spaces; "none" if there are none
std::string FormatNodes(const std::set<uint32_t>& nodes);

/// The workload of --scheme=additive: the senders of the flows are meters. Nodes go by position.
class SumWorkload
{
  public:
    /// Reads and checks the settings, and any file of readings.
    SumWorkload(const Options& options,
                const SettingValues& values,
                const NetworkLayout& layout,
                const ScenarioNetwork& network);

    /// @return the number of rounds
    uint32_t CountRounds() const;

    /// @return the number of values in a reading
    uint32_t CountValues() const;

    /// @return the size of a reading in the clear
    uint32_t GetReadingBytes() const;

    /// @return whether a node is a trustee
    bool IsTrustee(uint32_t node) const;

    /// Installs with a helper that has the scenario's attributes, and routes the flows.
    ApplicationContainer Install(EcMeterHelper helper,
                                 const NetworkLayout& layout,
                                 ScenarioNetwork& network) const;

  private:
    /// Gives each meter its parent: the next meter on its way, or the sink.
    void FindParents(const NetworkLayout& layout, const ScenarioNetwork& network, bool aggregate);

    /// Chooses the trustees, and checks that the liars are among them.
    void ChooseTrustees(const SettingValues& values, uint32_t nodes);

    const Options& m_options;                     ///< For naming an option in an error
    uint32_t m_valueBits;                         ///< Bits in a signed value
    uint32_t m_values;                            ///< Values in a reading
    uint32_t m_rounds;                            ///< From the file, if there is one
    uint32_t m_sink{0};                           ///< Where all flows end
    std::map<uint32_t, uint32_t> m_parents;       ///< Of each meter
    size_t m_mostHops{1};                         ///< The most hops from a meter to its parent
    uint32_t m_threshold{0};                      ///< How many trustees decrypt together
    std::set<uint32_t> m_trustees;                ///< Hold the key's shares
    std::set<uint32_t> m_liars;                   ///< Those of them whose shares are false
    std::vector<std::vector<int64_t>> m_readings; ///< The file's rows
};

} // namespace ns3::ecc

#endif // EC_SUM_WORKLOAD_H
