// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_RUN_FAILURE_H
#define EC_RUN_FAILURE_H

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-errors
/// @{

// No exception of this module unwinds through Simulator::Run. An error that arises before the first
// event is thrown as usual. A later one stops the simulator, and waits for ThrowIfRunFailed.

/**
 * Throws the error that stopped this simulation, if one did. EcCollector::Summarize calls this. If
 * nothing has called it before Simulator::Destroy, the error is printed, and the process ends with
 * status 1.
 */
void ThrowIfRunFailed();

/// Stops the simulator, and keeps the current exception for ThrowIfRunFailed. Call it in a catch
/// block. If no event has run yet, it rethrows the exception instead.
void FailRun();

/// Makes a call, and passes any exception to FailRun.
template <class Call>
void
GuardRun(Call&& call)
{
    try
    {
        call();
    }
    catch (...)
    {
        FailRun();
    }
}

/// @}

} // namespace ns3::ecc

#endif // EC_RUN_FAILURE_H
