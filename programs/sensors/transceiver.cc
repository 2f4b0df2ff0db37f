// SPDX-License-Identifier: GPL-2.0-only

#include "transceiver.h"

#include "ns3/ec-error.h"
#include "ns3/simulator.h"

namespace ns3::ecc
{

Transceiver::Transceiver(Ptr<NetDevice> device)
    : m_device(device)
{
    Simulator::ScheduleWithContext(device->GetNode()->GetId(),
                                   Time(0),
                                   &Transceiver::OnStart,
                                   this);
}

Ptr<NetDevice>
Transceiver::GetDevice() const
{
    return m_device;
}

void
Transceiver::Listen()
{
    m_listening = true;
}

void
Transceiver::Report(EcRadioEnergyModel::State state)
{
    if (m_energy)
    {
        m_energy->ChangeState(state);
    }
}

bool
Transceiver::IsListening() const
{
    return m_listening;
}

void
Transceiver::OnStart()
{
    const auto processor = m_device->GetNode()->GetObject<EcProcessor>();
    processor->TraceConnectWithoutContext("Halted", MakeCallback(&Transceiver::OnHalted, this));
    m_listening = m_listening && !processor->IsHalted();
    m_energy = EcRadioEnergyModel::Find(m_device->GetNode());
    Start();
}

void
Transceiver::OnHalted()
{
    m_listening = false;
    Rest();
}

std::vector<NodePair>
FindPairsWithin(double lossDb, const NodeContainer& nodes, Ptr<PropagationLossModel> loss)
{
    constexpr size_t most = 125'000;
    std::vector<Ptr<MobilityModel>> places;
    std::vector<NodePair> pairs;
    for (uint32_t b = 0; b < nodes.GetN(); ++b)
    {
        places.push_back(nodes.Get(b)->GetObject<MobilityModel>());
        for (uint32_t a = 0; a < b; ++a)
        {
            if (-loss->CalcRxPower(0, places[a], places[b]) <= lossDb)
            {
                pairs.emplace_back(a, b);
            }
        }
    }
    if (pairs.size() > most)
    {
        throw ConflictError("that cannot run, since " + std::to_string(pairs.size()) +
                            " pairs of nodes would hear each other; the limit is " +
                            std::to_string(most));
    }
    return pairs;
}

} // namespace ns3::ecc
