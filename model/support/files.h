// SPDX-License-Identifier: GPL-2.0-only

#ifndef EC_FILES_H
#define EC_FILES_H

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace ns3::ecc
{

/// @return a file's bytes. Throws InputError if it cannot be read or is above the limit.
std::string ReadFile(const std::string& path, uint64_t limitBytes);

/// @return the same for a stream; its name is for messages
std::string ReadStream(std::istream& input, const std::string& name, uint64_t limitBytes);

/// @return the path with its links followed, so that two names of a file compare equal
std::string ResolvePath(const std::string& path);

/// Throws InputError unless WriteFile could write there. Call it before the work starts.
void CheckWritable(const std::string& path);

/// Creates a folder and its parents if need be. Throws InputError unless it can be written.
void PrepareFolder(const std::string& path);

/// Replaces a file in one step, so that a failure leaves the earlier one whole.
void WriteFile(const std::string& path, std::string_view content);

/// The same, for a file that only its owner may read.
void WritePrivateFile(const std::string& path, std::string_view content);

} // namespace ns3::ecc

#endif // EC_FILES_H
