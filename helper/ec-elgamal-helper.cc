// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/ec-elgamal-helper.h"

#include "ns3/ec-energy-model.h"
#include "ns3/ec-error.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6.h"
#include "ns3/string.h"

namespace ns3::ecc
{

namespace
{

Ptr<EcElGamalApplication>
FindApplication(Ptr<Node> node)
{
    for (uint32_t i = 0; i < node->GetNApplications(); ++i)
    {
        if (const auto application = DynamicCast<EcElGamalApplication>(node->GetApplication(i)))
        {
            return application;
        }
    }
    return nullptr;
}

Address
FirstAddress(Ptr<Node> node)
{
    // Interface 0 is the loopback.
    const auto ipv4 = node->GetObject<Ipv4>();
    for (uint32_t i = 1; ipv4 && i < ipv4->GetNInterfaces(); ++i)
    {
        if (ipv4->GetNAddresses(i) > 0)
        {
            return ipv4->GetAddress(i, 0).GetLocal();
        }
    }
    const auto ipv6 = node->GetObject<Ipv6>();
    for (uint32_t i = 1; ipv6 && i < ipv6->GetNInterfaces(); ++i)
    {
        for (uint32_t j = 0; j < ipv6->GetNAddresses(i); ++j)
        {
            if (ipv6->GetAddress(i, j).GetScope() == Ipv6InterfaceAddress::GLOBAL)
            {
                return ipv6->GetAddress(i, j).GetAddress();
            }
        }
    }
    throw InputError("node " + std::to_string(node->GetId()) + " has no IP address yet");
}

} // namespace

EcElGamalHelper::EcElGamalHelper()
{
    m_applications.SetTypeId(EcElGamalApplication::GetTypeId());
    m_processors.SetTypeId(EcProcessor::GetTypeId());
}

void
EcElGamalHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_applications.Set(name, value);
}

void
EcElGamalHelper::SetCpu(const std::string& cpu)
{
    m_processors.Set("Cpu", StringValue(cpu));
}

void
EcElGamalHelper::SetBattery(double joules)
{
    if (!(joules >= 0 && joules <= 1e9))
    {
        throw InputError("a battery holds from 0 to 1e9 joules");
    }
    m_battery = joules;
}

ApplicationContainer
EcElGamalHelper::Install(const NodeContainer& nodes) const
{
    ApplicationContainer applications;
    for (uint32_t i = 0; i < nodes.GetN(); ++i)
    {
        const Ptr<Node> node = nodes.Get(i);
        if (FindApplication(node))
        {
            throw InputError("node " + std::to_string(node->GetId()) +
                             " has an application already; one serves all of a node's flows");
        }
        if (!node->GetObject<EcProcessor>())
        {
            node->AggregateObject(m_processors.Create<EcProcessor>());
        }
        const auto application = m_applications.Create<EcElGamalApplication>();
        application->SetNode(node);
        application->Validate();
        const auto& profile = node->GetObject<EcProcessor>()->GetProfile();
        if (m_battery > 0)
        {
            EcEnergyModel::Install(node)->AttachBattery(m_battery);
        }
        else if (profile && profile->power)
        {
            EcEnergyModel::Install(node);
        }
        node->AddApplication(application);
        applications.Add(application);
    }
    return applications;
}

Ptr<EcElGamalApplication>
EcElGamalHelper::GetApplication(Ptr<Node> node)
{
    if (const auto application = FindApplication(node))
    {
        return application;
    }
    throw InputError("node " + std::to_string(node->GetId()) + " has no EcElGamalApplication");
}

void
EcElGamalHelper::AddFlow(Ptr<Node> sender, Ptr<Node> recipient)
{
    AddFlow(sender, recipient, FirstAddress(recipient));
}

void
EcElGamalHelper::AddFlow(Ptr<Node> sender, Ptr<Node> recipient, const Address& address)
{
    GetApplication(sender)->AddFlow(GetApplication(recipient), address);
}

int64_t
EcElGamalHelper::AssignStreams(const ApplicationContainer& applications, int64_t stream)
{
    int64_t assigned = 0;
    for (uint32_t i = 0; i < applications.GetN(); ++i)
    {
        if (const auto application = DynamicCast<EcElGamalApplication>(applications.Get(i)))
        {
            assigned += application->AssignStreams(stream + assigned);
        }
    }
    return assigned;
}

} // namespace ns3::ecc
