// SPDX-License-Identifier: GPL-2.0-only

#include "../../model/curve/key-file.h"
#include "../../model/support/files.h"
#include "../../model/support/settings-file.h"
#include "file-heading.h"
#include "verbs.h"

#include "ns3/ec-scheme.h"

#include <filesystem>

namespace ns3::ecc
{

namespace
{

constexpr uint64_t MAX_FILE_BYTES = 2 * FileHeading::MAX_PLAINTEXT_BYTES;
constexpr uint64_t MAX_BLOCKS = 1 << 18;

std::string_view
AsText(const Bytes& bytes)
{
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Refuses a file that is named as a key, or that holds one.
void
CheckNoKey(const std::string& path)
{
    std::error_code error;
    const uint64_t size = std::filesystem::file_size(path, error);
    const std::string extension = ToLower(std::filesystem::path(path).extension().string());
    if (!error && (extension == ".pem" || extension == ".der" ||
                   (size <= MAX_SETTINGS_BYTES && HoldsKey(ReadFile(path, MAX_SETTINGS_BYTES)))))
    {
        throw InputError("that file exists, and a key is never replaced; choose another name");
    }
}

/// @return the content of --in, after checking that --out can be written and is no input file
std::string
ReadInput(Calculator& calculator, uint64_t limitBytes)
{
    const Options& options = calculator.GetOptions();
    calculator.GetOperands(0, "--in=FILE --out=FILE");
    for (const char* option : {"in", "out"})
    {
        if (options.Is(option, "none"))
        {
            throw options.Error(option, "expected a file's path; --in and --out go together");
        }
    }
    for (const std::string input : {"in", "to", "secret", "curve"})
    {
        if (std::error_code error;
            std::filesystem::is_regular_file(options.GetText(input), error) &&
            std::filesystem::equivalent(options.GetText(input), options.GetText("out"), error))
        {
            throw options.Error("out", "that would overwrite the file of --" + input);
        }
    }
    options.Get("out", CheckNoKey);
    options.Get("out", CheckWritable);
    return options.Get("in", [=](const std::string& path) { return ReadFile(path, limitBytes); });
}

std::string
FormatKey(Group& group, const Point& publicKey)
{
    Bytes bytes;
    EncodePoint(group, publicKey, true, bytes);
    return ToHex(bytes);
}

void
Finish(Calculator& calculator,
       const std::string& name,
       const Scheme& scheme,
       uint64_t size,
       std::string_view output)
{
    calculator.GetOptions().Get("out", [&](const std::string& path) { WriteFile(path, output); });
    calculator.GetWorking() << "The scheme is " << name << ".\n  bytes of plaintext: " << size
                            << "\n  pairs of products kG and kA, each with a new k: "
                            << scheme.CountMultiplications(size)
                            << "\n  bytes of ciphertext: " << scheme.GetCiphertextBytes(size)
                            << '\n';
    if (calculator.Explains())
    {
        calculator.Print({Printable(calculator.GetOptions().GetText("out"))});
    }
}

} // namespace

void
EncryptFile(Calculator& calculator)
{
    const Options& options = calculator.GetOptions();
    const MultiplierOptions& method = calculator.GetMethod();
    const auto group = method.curve.MakeGroup(method.settings.coordinates);
    const Point recipient = calculator.GetPublicKey();
    const std::string name =
        options.Get("scheme", [](const std::string& text) { return FindScheme(text).name; });
    const auto scheme = options.Check("scheme", [&] { return MakeScheme(name, method.curve); });
    const std::string plaintext = ReadInput(calculator, FileHeading::MAX_PLAINTEXT_BYTES);
    const uint64_t blocks = scheme->CountMultiplications(plaintext.size());
    if (blocks > MAX_BLOCKS)
    {
        throw options.Error("in",
                            "that is " + std::to_string(blocks) + " blocks of " + name +
                                ", and the limit is " + std::to_string(MAX_BLOCKS) +
                                "; use --scheme=hybrid");
    }
    const auto forGenerator = calculator.Prepare(*group, method.curve.GetGenerator(), blocks);
    const auto forRecipient = calculator.Prepare(*group, recipient, blocks);
    const Bytes ciphertext = scheme->Encrypt(*group,
                                             {*forGenerator, *forRecipient},
                                             {plaintext.begin(), plaintext.end()},
                                             DrawFromOpenSsl);
    std::string file = FileHeading{name, plaintext.size(), FormatKey(*group, recipient)}.Format();
    Finish(calculator, name, *scheme, plaintext.size(), file.append(AsText(ciphertext)));
}

void
DecryptFile(Calculator& calculator)
{
    const Options& options = calculator.GetOptions();
    const MultiplierOptions& method = calculator.GetMethod();
    const Curve& curve = method.curve;
    const auto group = curve.MakeGroup(method.settings.coordinates);
    const Scalar secret =
        ToScalar(Mod(calculator.GetScalar("secret"), ToInteger(curve.GetOrder())));
    const std::string content = ReadInput(calculator, MAX_FILE_BYTES);
    std::string_view rest = content;
    const FileHeading heading = options.Check("in", [&] { return FileHeading::Take(rest); });
    if (!options.Is("scheme", "elgamal") && !options.Is("scheme", heading.scheme))
    {
        throw options.Error("scheme", "the file was encrypted under " + heading.scheme);
    }
    if (heading.key != FormatKey(*group, MakeKeyPair(curve, secret).publicKey))
    {
        throw options.Error("secret",
                            "the file was encrypted to another key, or on another curve than " +
                                Printable(curve.GetName()));
    }
    const auto scheme = options.Check("in", [&] { return MakeScheme(heading.scheme, curve); });
    const auto multiplier = calculator.MakeDecryptor();
    Bytes plaintext;
    try
    {
        plaintext = scheme->Decrypt(*group,
                                    *multiplier,
                                    secret,
                                    {rest.begin(), rest.end()},
                                    heading.plaintextBytes);
    }
    catch (const RejectedError& error)
    {
        throw options.Error("in",
                            std::string("the file is damaged: ") + error.what() +
                                FileHeading::SENDING_ADVICE);
    }
    Finish(calculator, heading.scheme, *scheme, plaintext.size(), AsText(plaintext));
}

} // namespace ns3::ecc
