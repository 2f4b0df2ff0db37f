// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_PROGRAMS_H
#define EC_PROGRAMS_H

namespace ns3::ecc
{

/// @addtogroup ec-elgamal-programs
/// @{

// The module's programs as functions. A `main` of your own can register a multiplier and then call
// one. Each prints its results, and returns the exit status: 0, 2 for bad input, 1 for a fault.
// As in ns-3, --help and --version end the process.

/// Runs ec-elgamal-five-nodes: one simulation, as a CSV header and a row.
int RunFiveNodes(int argc, char* argv[]);

/// Runs ec-elgamal-calc: scalar multiplications, outside any simulation.
int RunCalc(int argc, char* argv[]);

/// Runs ec-elgamal-bench. Its peak_bytes column needs ns3/ec-heap-meter.h.
int RunBench(int argc, char* argv[]);

/// Tells the benchmark that the heap has grown or shrunk. ns3/ec-heap-meter.h calls it.
void NoteHeapChange(void* block, bool allocated);

/// @}

} // namespace ns3::ecc

#endif // EC_PROGRAMS_H
