// SPDX-License-Identifier: GPL-2.0-only

#include "files.h"

#include "text.h"

#include "ns3/ec-error.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

namespace ns3::ecc
{

namespace fs = std::filesystem;

namespace
{

/// Reports the failure that errno describes.
[[noreturn]] void
Fail(const std::string& action, const std::string& path)
{
    const std::string cause = std::strerror(errno);
    throw InputError("cannot " + action + " " + Printable(path) + ": " + cause);
}

/// Devices and pipes are written in place: renaming a file over one would destroy it.
bool
IsSpecial(const std::string& path)
{
    std::error_code error;
    return fs::exists(path, error) && !fs::is_regular_file(path, error);
}

/// @return standard output or error, if it leads to this file, which must then not be replaced
std::ostream*
FindOwnStream(const std::string& path)
{
    using Status = struct stat;
    Status file{};
    if (stat(path.c_str(), &file) != 0)
    {
        return nullptr;
    }
    const auto isOpenAs = [&](int descriptor) {
        Status open{};
        return fstat(descriptor, &open) == 0 && file.st_dev == open.st_dev &&
               file.st_ino == open.st_ino;
    };
    return isOpenAs(STDOUT_FILENO) ? &std::cout : isOpenAs(STDERR_FILENO) ? &std::cerr : nullptr;
}

std::string
DraftOf(const std::string& path)
{
    return path + ".part" + std::to_string(getpid());
}

bool
Write(const std::string& path, std::string_view content)
{
    std::ofstream file(path, std::ios::binary);
    file << content;
    file.close();
    return !file.fail();
}

void
Discard(const std::string& path)
{
    const int cause = errno;
    unlink(path.c_str());
    errno = cause;
}

void
CheckSize(const std::string& name, uint64_t size, uint64_t limitBytes)
{
    if (size > limitBytes)
    {
        throw InputError(Printable(name) + " is larger than the limit of " +
                         std::to_string(limitBytes) + " bytes");
    }
}

} // namespace

std::string
ReadFile(const std::string& path, uint64_t limitBytes)
{
    std::error_code error;
    if (const uint64_t size = fs::file_size(path, error); !error)
    {
        CheckSize(path, size, limitBytes);
    }
    std::ifstream file(path, std::ios::binary);
    return ReadStream(file, path, limitBytes);
}

std::string
ReadStream(std::istream& input, const std::string& name, uint64_t limitBytes)
{
    std::string content;
    std::array<char, 1 << 16> chunk;
    while (input.read(chunk.data(), chunk.size()) || input.gcount() > 0)
    {
        content.append(chunk.data(), input.gcount());
        CheckSize(name, content.size(), limitBytes);
    }
    if (!input.eof())
    {
        Fail("read", name);
    }
    return content;
}

std::string
ResolvePath(const std::string& path)
{
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : resolved.string();
}

void
CheckWritable(const std::string& path)
{
    if (FindOwnStream(path))
    {
        return;
    }
    std::error_code error;
    if (fs::is_directory(path, error) || fs::path(path).filename().empty())
    {
        throw InputError("expected the name of a file, not of a folder");
    }
    if (fs::exists(path, error) && access(path.c_str(), W_OK) != 0)
    {
        Fail("write", path);
    }
    if (!IsSpecial(path))
    {
        const std::string draft = DraftOf(ResolvePath(path));
        if (!Write(draft, ""))
        {
            Fail("write", path);
        }
        Discard(draft);
    }
}

void
PrepareFolder(const std::string& path)
{
    std::error_code error;
    fs::create_directories(path, error);
    if (error)
    {
        throw InputError("cannot create the folder " + Printable(path) + ": " + error.message());
    }
    const std::string probe = DraftOf(path + "/");
    if (!Write(probe, ""))
    {
        Fail("write in", path);
    }
    Discard(probe);
}

void
WriteFile(const std::string& path, std::string_view content)
{
    if (std::ostream* own = FindOwnStream(path); own || IsSpecial(path))
    {
        if (own ? !(*own << content << std::flush) : !Write(path, content))
        {
            Fail("write", path);
        }
        return;
    }
    const std::string target = ResolvePath(path); // a link stays, and its target is replaced
    const std::string draft = DraftOf(target);
    if (!Write(draft, content) || std::rename(draft.c_str(), target.c_str()) != 0)
    {
        Discard(draft);
        Fail("write", path);
    }
}

void
WritePrivateFile(const std::string& path, std::string_view content)
{
    mode_t usual = umask(077);
    const auto restore = [](const mode_t* mask) { umask(*mask); };
    const std::unique_ptr<mode_t, decltype(restore)> guard(&usual, restore);
    WriteFile(path, content);
}

} // namespace ns3::ecc
